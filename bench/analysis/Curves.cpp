// Fits the k in cost ~ size^k for each cost, with a confidence interval.

#include "bench/analysis/Curves.h"

using namespace llvm;
using namespace slotbench;

const CellSummary *Curve::largestFinished() const {
  for (const CellSummary &cell : reverse(cells))
    if (cell.ok())
      return &cell;
  return nullptr;
}

static std::optional<Interval> fitExponent(ArrayRef<CellSummary> cells,
                                           const MetricInfo &info) {
  SmallVector<const CellSummary *> fitted;
  for (const CellSummary &cell : cells)
    if (cell.median(info.metric) > 0 && cell.cell.slots > 0)
      fitted.push_back(&cell);
  if (fitted.size() < 2)
    return std::nullopt;
  ArrayRef<const CellSummary *> largest =
      ArrayRef(fitted).take_back(kFittedSizes);
  CostCurve curve{info.metric};
  for (const CellSummary *cell : largest) {
    curve.sizes.push_back(double(cell->cell.slots));
    curve.costs.push_back(cell->median(info.metric).value_or(0));
  }
  PowerFit fit = fitPower(curve);
  Estimate exponent;
  for (auto [cell, weight] : zip_equal(largest, fit.weights))
    if (std::vector<double> logs = cell->logValues(info.metric);
        logs.size() > 1)
      exponent = exponent + trimmedMean(logs) * weight;
  exponent.value = fit.exponent;
  return exponent.interval(0.025);
}

std::vector<Curve> slotbench::fitCurves(ArrayRef<CellSummary> cells) {
  auto onOneCurve = [](const CellSummary &a, const CellSummary &b) {
    return a.cell.workload == b.cell.workload &&
           a.cell.variant == b.cell.variant;
  };
  std::vector<Curve> curves;
  for (ArrayRef<CellSummary> run : groupAdjacent(cells, onOneCurve)) {
    Curve &curve = curves.emplace_back(run);
    for (const MetricInfo &info : kMetrics)
      if (info.isCost())
        curve.exponent[info.metric] = fitExponent(run, info);
  }
  return curves;
}
