// Collects the costs by pass and by function from measured samples.

#include "bench/analysis/Breakdown.h"

#include "llvm/ADT/StringMap.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// Fitting time to ops needs this many functions, and the largest must have
/// this many times the ops of the smallest.
static constexpr size_t kFewestFittedFunctions = 3;
static constexpr double kLeastRangeOfOps = 4;

static Results splitByPass(ArrayRef<CellSummary> cells) {
  Results results;
  for (const CellSummary &cell :
       make_filter_range(cells, std::mem_fn(&CellSummary::ok)))
    for (const Sample *sample : cell.samples)
      for (const PassCost &pass : sample->passes) {
        Sample &row = results.samples.emplace_back();
        row.cell = {cell.cell.workload, pass.name, cell.cell.slots};
        // If time was not requested, `cell` has none, so its passes get none.
        if (cell.values[Metric::Time])
          row.values[Metric::Time] = pass.nanoseconds;
        row.values[Metric::Instructions] = pass.instructions;
      }
  return results;
}

PassCurves::PassCurves(ArrayRef<CellSummary> ofVariant)
    : results(splitByPass(ofVariant)), cells(summarize(results)),
      curves(fitCurves(cells)) {}

bool PassCurves::has(Metric metric) const {
  return any_of(cells, [&](const CellSummary &cell) {
    return cell.values[metric].has_value();
  });
}

std::string slotbench::findSlowerPass(const CellSummary &before,
                                      const CellSummary &after, Metric metric) {
  PassCurves base(before), next(after);
  if (!base.has(metric))
    return "";
  StringMap<double> baseCosts;
  for (const CellSummary &pass : base.cells)
    baseCosts[pass.cell.variant] = pass.median(metric).value_or(0);
  std::pair<double, StringRef> worst;
  for (const CellSummary &pass : next.cells)
    worst = std::max(worst, {pass.median(metric).value_or(0) -
                                 baseCosts.lookup(pass.cell.variant),
                             pass.cell.variant});
  return worst.first > 0 ? worst.second.str() : "";
}

std::vector<IrFunctionCost> slotbench::irFunctionsOf(const CellSummary &cell) {
  std::vector<IrFunctionCost> functions;
  for (const Sample *sample : cell.samples)
    if (cell.ok() && functions.empty())
      functions = sample->irFunctions;
  std::ranges::stable_sort(functions, std::greater(),
                           &IrFunctionCost::nanoseconds);
  return functions;
}

std::optional<double>
slotbench::fitTimeToOps(ArrayRef<IrFunctionCost> functions) {
  std::vector<std::pair<double, double>> points;
  for (const IrFunctionCost &function : functions)
    if (function.ops > 0 && function.nanoseconds > 0)
      points.emplace_back(std::log(double(function.ops)),
                          std::log(function.nanoseconds));
  if (points.size() < kFewestFittedFunctions)
    return std::nullopt;
  sort(points);
  size_t fitted = std::max(kFewestFittedFunctions, (points.size() + 1) / 2);
  auto spansEnough = [&] {
    return points.back().first - points[points.size() - fitted].first >=
           std::log(kLeastRangeOfOps);
  };
  while (fitted < points.size() && !spansEnough())
    ++fitted;
  if (!spansEnough())
    return std::nullopt;
  auto larger = ArrayRef(points).take_back(fitted);
  return fitSlope(to_vector(make_first_range(larger)),
                  to_vector(make_second_range(larger)));
}

std::vector<HotFunction> slotbench::hotFunctionsOf(const CellSummary &cell) {
  std::vector<HotFunction> functions;
  for (const Sample *sample : cell.samples)
    if (cell.ok() && functions.empty())
      for (const auto &[name, instructions] : sample->functionInstructions)
        functions.push_back({name, instructions});
  std::ranges::stable_sort(functions, std::greater(),
                           &HotFunction::instructions);
  return functions;
}
