// The wording of the tables that rank variants (the measured passes or tools).

#include "bench/output/RankingWords.h"
#include "bench/support/Format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxListedNames = 5;
/// With fewer samples than this, one disturbed sample can move the median.
static constexpr unsigned kEnoughSamples = 3;

std::string slotbench::nounOf(Metric metric) {
  if (metric == Metric::PeakBytes)
    return "peak heap";
  if (metric == Metric::PeakRss)
    return "peak RSS";
  return join(split(infoOf(metric).name, '_'), " ");
}

std::string slotbench::sizeNounOf(const CellSummary &cell) {
  StringRef unit = sizeUnitOf(cell.sample->recipe);
  return unit.empty() ? "size" : unit.str();
}

std::string slotbench::inputLabelOf(const CellSummary &cell) {
  const auto &[workload, variant, size] = cell.cell;
  if (size == 0)
    return workload;
  StringRef unit = sizeUnitOf(cell.sample->recipe);
  if (unit.empty())
    return formatv("{0}, n = {1:N}", workload, size);
  return formatv("{0}, {1:N} {2}", workload, size, unit);
}

std::string slotbench::listNames(ArrayRef<std::string> names) {
  if (names.size() < 2)
    return join(names, "");
  if (names.size() <= kMaxListedNames)
    return join(names.drop_back(), ", ") + " and " + names.back();
  ArrayRef<std::string> shown = names.take_front(kMaxListedNames - 1);
  return formatv("{0} and {1:N} more", join(shown, ", "),
                 names.size() - shown.size());
}

std::string slotbench::showMedian(const CellSummary &cell, Metric metric) {
  std::optional<double> median = cell.median(metric);
  return median ? formatValue(metric, *median) : "";
}

std::string slotbench::showRank(std::optional<unsigned> rank) {
  return rank ? std::to_string(*rank) : "-";
}

std::string slotbench::showSpeedup(const std::optional<Speedup> &speedup) {
  if (!speedup)
    return "";
  return (speedup->mixedMethods ? "~" : "") + formatRatio(speedup->ratio);
}

/// Whether the interval is too wide to tell linear growth from quadratic.
static bool isUnclear(const Interval &exponent) {
  return exponent.high - exponent.low > 1;
}

std::string slotbench::showExponent(const std::optional<Interval> &exponent) {
  if (!exponent)
    return "";
  return formatv("{0:F2}{1}", exponent->value, isUnclear(*exponent) ? "?" : "");
}

StringRef slotbench::nameGrowth(const std::optional<Interval> &exponent,
                                Metric metric) {
  // A time counts as linear up to a higher exponent, since even linear work
  // takes longer for each op as the input outgrows the caches.
  bool isNoisy = infoOf(metric).kind == MetricKind::Noisy;
  const std::pair<double, StringLiteral> namesBelow[] = {
      {0.7, "sublinear"},
      {isNoisy ? 1.4 : 1.2, "linear"},
      {1.7, "superlinear"},
      {2.7, "quadratic"}};
  if (!exponent)
    return "";
  if (isUnclear(*exponent))
    return "unclear";
  for (auto [limit, name] : namesBelow)
    if (exponent->value < limit)
      return name;
  return "worse than quadratic";
}

std::string slotbench::whyNotRanked(const RankedCell &cell) {
  const CellSummary &summary = *cell.summary;
  if (!summary.ok()) {
    const std::string &pass = summary.sample->failedPass;
    return nameOf(summary.status).str() +
           (pass.empty() ? "" : " in the pass " + pass);
  }
  switch (cell.participation) {
  case Participation::SkippedWork:
    if (cell.work.promotedNothing)
      return "promoted nothing";
    // Round down, so that 89.6% is not shown as the 90% that would get a rank.
    return formatv("did {0}% of the job", int(cell.work.share * 100));
  case Participation::OtherWork:
    return "did other work";
  case Participation::Wrong:
    return "wrong at another size";
  case Participation::NotMeasured:
    return "not measured";
  case Participation::Reference:
    return "for scale only";
  default:
    return "";
  }
}

std::string slotbench::remarkOn(const RankedCell &cell) {
  if (!cell.didJob())
    return whyNotRanked(cell);
  if (cell.work.promotedNothing)
    return "promoted nothing";
  if (cell.work.extraSlots > 0)
    return "left " + formatPlural(size_t(cell.work.extraSlots), "more slot");
  return "";
}

std::string slotbench::remarkOnSamples(const std::optional<Speedup> &speedup) {
  unsigned samples = speedup ? speedup->fewestSamples.value_or(kEnoughSamples)
                             : kEnoughSamples;
  if (samples >= kEnoughSamples)
    return "";
  return "rests on a time with only " + formatPlural(samples, "sample");
}

/// Says why `winner` ranks above a variant with a higher mean speed-up.
static std::string explainOrder(StringRef winner, const HeadToHead &result) {
  if (result.extraJobs > 0)
    return formatv("ranks below {0}, which did the job in {1}", winner,
                   formatPlural(result.extraJobs, "more cell"));
  if (result.compared == 0)
    return formatv("cannot be compared with {0} directly", winner);
  return formatv("ranks below {0}, which is {1} as fast in the {2} that they "
                 "share",
                 winner,
                 formatRatio(std::exp(result.logRatios / result.compared)),
                 formatPlural(result.compared, "cell"));
}

std::string slotbench::remarkOn(const RankedVariant &variant,
                                const Ranking &ranking) {
  if (variant.count(Participation::Reference))
    return whyNotRanked(**find_if(variant.cells, [](const RankedCell *cell) {
      return cell->participation == Participation::Reference;
    }));
  std::vector<std::string> remarks;
  auto remark = [&](StringRef what, size_t cells) {
    if (cells)
      remarks.push_back(what.str() + " " + formatPlural(cells, "cell"));
  };
  auto countDoneJobs = [&](auto predicate) {
    return count_if(variant.cells, [&](const RankedCell *cell) {
      return cell->didJob() && predicate(cell->work);
    });
  };
  remark("wrong in", variant.count(Participation::Wrong));
  remark("did not finish", variant.count(Participation::Unfinished));
  remark("skipped work in", variant.count(Participation::SkippedWork));
  remark("did other work in", variant.count(Participation::OtherWork));
  remark("promoted nothing in",
         countDoneJobs(std::mem_fn(&WorkDone::promotedNothing)));
  remark("left more slots in", countDoneJobs([](const WorkDone &work) {
           return work.extraSlots > 0;
         }));
  remark("not run in", ranking.countInputs() - variant.cells.size() +
                           variant.count(Participation::NotMeasured));
  if (!variant.speedup && !ranking.baseline.empty() &&
      variant.count(Participation::DidJob) &&
      !variant.count(Participation::Wrong))
    remarks.push_back("no cell to compare with " + ranking.baseline);
  if (std::string few = remarkOnSamples(variant.speedup); !few.empty())
    remarks.push_back(few);
  if (variant.outrankedBy)
    remarks.push_back(std::apply(explainOrder, *variant.outrankedBy));
  return join(remarks, "; ");
}
