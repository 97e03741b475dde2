// Straight lines through log-log samples.

#include "bench/analysis/Curves.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

static std::optional<Interval> fitExponent(ArrayRef<CellSummary> cells,
                                           const MetricInfo &info) {
  std::vector<double> sizes, costs, medianSizes, medians;
  for (const CellSummary &cell : reverse(cells)) {
    if (!(cell.median(info.metric) > 0) || cell.cell.slots == 0)
      continue;
    medianSizes.push_back(std::log(double(cell.cell.slots)));
    medians.push_back(std::log(*cell.median(info.metric)));
    append_range(costs, cell.logValues(info.metric));
    sizes.resize(costs.size(), medianSizes.back());
    if (medians.size() == kFittedSizes)
      break;
  }
  if (medians.size() < 2)
    return std::nullopt;
  // The line goes through the medians, which are what a plot shows. Copies of
  // an exact value are no further evidence, so only noise widens the base.
  Estimate slope = fitSlope(medianSizes, medians);
  if (info.kind == MetricKind::Noisy) {
    Estimate all = fitSlope(sizes, costs);
    slope = {slope.value, all.error, all.freedom};
  }
  return slope.interval(0.025);
}

std::vector<Curve> slotbench::fitCurves(ArrayRef<CellSummary> cells) {
  auto onOneCurve = [](const CellSummary &a, const CellSummary &b) {
    return a.cell.workload == b.cell.workload &&
           a.cell.variant == b.cell.variant;
  };
  std::vector<Curve> curves;
  for (ArrayRef<CellSummary> run : splitRuns(cells, onOneCurve)) {
    Curve &curve = curves.emplace_back(run);
    for (const MetricInfo &info : kMetrics)
      if (info.isCost())
        curve.exponent[info.metric] = fitExponent(run, info);
  }
  return curves;
}
