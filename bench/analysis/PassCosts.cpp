// Summing up and comparing costs by pass.

#include "bench/analysis/PassCosts.h"
#include "bench/support/Median.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace slotbench;

static std::optional<double> medianIfAny(ArrayRef<double> values) {
  return values.empty() ? std::nullopt : std::optional(median(values));
}

std::vector<PassCost> slotbench::medianPassCosts(const CellSummary &cell) {
  struct Readings {
    std::vector<double> nanoseconds, instructions;
  };
  MapVector<StringRef, Readings> byName;
  for (const Sample *sample : cell.samples)
    for (const PassCost &pass : sample->passes) {
      Readings &readings = byName[pass.name];
      if (pass.nanoseconds)
        readings.nanoseconds.push_back(*pass.nanoseconds);
      if (pass.instructions)
        readings.instructions.push_back(*pass.instructions);
    }
  std::vector<PassCost> medians;
  for (const auto &[name, readings] : byName)
    medians.push_back({name.str(), medianIfAny(readings.nanoseconds),
                       medianIfAny(readings.instructions)});
  return medians;
}

static StringMap<double> costsByName(const CellSummary &cell, Metric metric) {
  StringMap<double> costs;
  for (const PassCost &pass : medianPassCosts(cell))
    if (std::optional<double> cost =
            metric == Metric::Time ? pass.nanoseconds : pass.instructions)
      costs[pass.name] = *cost;
  return costs;
}

std::string slotbench::findSlowerPass(const CellSummary &before,
                                      const CellSummary &after, Metric metric) {
  if (metric != Metric::Time && metric != Metric::Instructions)
    return "";
  StringMap<double> base = costsByName(before, metric);
  StringMap<double> next = costsByName(after, metric);
  std::pair<double, StringRef> worst;
  for (const auto &[name, cost] : next)
    worst = std::max(worst, {cost - base.lookup(name), name});
  return !base.empty() && worst.first > 0 ? worst.second.str() : "";
}
