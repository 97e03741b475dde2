// Decides how many samples to take, and forecasts the time of larger sizes.

#include "bench/measure/Schedule.h"
#include "bench/support/Format.h"

#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// A size is skipped if its forecast time is this many times the time limit.
static constexpr double kSkipMargin = 1.5;
/// A time below this is mostly fixed costs and noise, and gives no forecast.
static constexpr double kMinForecastSeconds = 0.001;
static constexpr double kMaxExponent = 3;

static double secondsOf(const Sample &row) {
  return row.values[Metric::Time].value_or(0) * 1e-9;
}

unsigned slotbench::wantedSamples(const Plan &plan) {
  return is_contained(plan.metrics, "time") ? plan.samples : 1;
}

bool slotbench::needsTiming(ArrayRef<Sample> rows, const Plan &plan) {
  if (rows.empty())
    return true;
  const Sample &first = rows.front();
  double each =
      secondsOf(first) + secondsToLoad(first.values[Metric::Ops].value_or(0));
  return first.ok() && rows.size() < wantedSamples(plan) &&
         each * double(rows.size()) < plan.cellSeconds;
}

std::vector<const Probe *> slotbench::missingProbes(ArrayRef<Sample> rows,
                                                    const Plan &plan) {
  std::vector<const Probe *> missing;
  if (rows.empty() || !rows.front().ok())
    return missing;
  for (const std::string &metric : plan.metrics) {
    const Probe *probe = findProbe(metric);
    // An external tool's memory is its peak RSS, which each timed sample has.
    bool applies = rows.front().method != Method::Tool ||
                   probe->worker != Probe::CountingMalloc;
    if (applies && probe->isExact() && !rows.front().values[probe->figure])
      missing.push_back(probe);
  }
  return missing;
}

/// Returns the exponent of growth between the last two sizes, or 1 if those
/// cannot tell.
static double estimateExponent(ArrayRef<const Sample *> smaller) {
  if (smaller.size() < 2)
    return 1;
  const Sample &last = *smaller.back(), &before = *smaller.drop_back().back();
  if (!before.ok() || secondsOf(before) < kMinForecastSeconds)
    return 1;
  return std::clamp(
      std::log(secondsOf(last) / secondsOf(before)) /
          std::log(double(last.cell.slots) / double(before.cell.slots)),
      1.0, kMaxExponent);
}

std::optional<std::string> slotbench::whySkip(ArrayRef<const Sample *> smaller,
                                              uint64_t slots,
                                              const Limits &limits) {
  if (smaller.empty())
    return std::nullopt;
  const Sample &last = *smaller.back();
  if (last.status == Status::Skipped)
    return "a smaller size was skipped";
  if (last.status == Status::Timeout || last.status == Status::OutOfMemory)
    return formatv("the size {0} passed the {1} limit", last.cell.slots,
                   last.status == Status::Timeout ? "time" : "memory");
  if (!last.ok() || secondsOf(last) < kMinForecastSeconds)
    return std::nullopt;
  double forecast =
      secondsOf(last) * std::pow(double(slots) / double(last.cell.slots),
                                 estimateExponent(smaller));
  if (forecast < limits.timeoutSeconds * kSkipMargin)
    return std::nullopt;
  return formatv("it would take about {0}, and the time limit is {1}",
                 formatTime(forecast * 1e9),
                 formatTime(limits.timeoutSeconds * 1e9));
}
