// Groups samples into cells: one for each workload, size and variant.

#include "bench/analysis/Summary.h"
#include "bench/support/Errors.h"
#include "bench/support/Median.h"
#include "bench/support/Text.h"

#include "llvm/ADT/StringMap.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

std::vector<double> CellSummary::logValues(Metric metric) const {
  std::vector<double> logs;
  for (const Sample *each : samples)
    if (each->values[metric] > 0)
      logs.push_back(std::log(*each->values[metric]));
  return logs;
}

/// A cell whose samples differ in status takes the most severe one.
static int severityOf(Status status) {
  switch (status) {
  case Status::Ok:
    return 0;
  case Status::Skipped:
  case Status::Unsupported:
    return 1;
  case Status::InvalidIr:
  case Status::WrongResult:
    return 3;
  default:
    return 2;
  }
}

static CellSummary summarizeCell(const Results &results,
                                 std::vector<const Sample *> samples) {
  const Sample *worst = *max_element(samples, [](auto *a, auto *b) {
    return severityOf(a->status) < severityOf(b->status);
  });
  CellSummary summary{worst->cell, worst->status, worst,
                      &results.hostOf(*worst), std::move(samples)};
  if (!summary.ok())
    return summary;
  for (const MetricInfo &info : kMetrics) {
    SmallVector<double, 16> values;
    for (const Sample *sample : summary.samples)
      if (std::optional<double> value = sample->values[info.metric])
        values.push_back(*value);
    if (!values.empty())
      summary.values[info.metric] = {median(values), quantile(values, 0.25),
                                     quantile(values, 0.75),
                                     static_cast<unsigned>(values.size())};
  }
  return summary;
}

std::vector<CellSummary> slotbench::summarize(const Results &results) {
  StringMap<size_t> workloads, variants;
  auto orderIn = [](StringMap<size_t> &seen, StringRef name) {
    return seen.try_emplace(name, seen.size()).first->second;
  };
  std::map<std::tuple<size_t, size_t, uint64_t>, std::vector<const Sample *>>
      cells;
  for (const Sample &sample : results.samples)
    cells[{orderIn(workloads, sample.cell.workload),
           orderIn(variants, sample.cell.variant), sample.cell.slots}]
        .push_back(&sample);

  std::vector<CellSummary> summaries;
  summaries.reserve(cells.size());
  for (std::vector<const Sample *> &samples : make_second_range(cells))
    summaries.push_back(summarizeCell(results, std::move(samples)));
  return summaries;
}

std::vector<CellSummary> slotbench::summarizeForGate(const Results &results) {
  std::vector<CellSummary> cells = summarize(results);
  if (!results.context.timed)
    for (CellSummary &cell : cells)
      cell.values[Metric::Time].reset();
  return cells;
}

Error slotbench::requireUsableCell(ArrayRef<CellSummary> cells,
                                   StringRef path) {
  constexpr size_t kMaxMessageBytes = 160;
  if (cells.empty())
    return fail("{0}: the results have no cells", path);
  if (any_of(cells, std::mem_fn(&CellSummary::ok)))
    return Error::success();
  const Sample &first = *cells.front().sample;
  return fail("{0}: no cell has a figure; the first, {1}, is {2}{3}{4}", path,
              first.cell.name(), nameOf(first.status),
              first.message.empty() ? "" : ": ",
              briefText(first.message, kMaxMessageBytes));
}
