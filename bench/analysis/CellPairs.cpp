// Matching cells, and the rules of what may be compared.

#include "bench/analysis/CellPairs.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

double CellPair::extraSlotsLeft() const {
  if (!bothHave(Metric::SlotsLeft))
    return 0;
  return *after->median(Metric::SlotsLeft) - *before->median(Metric::SlotsLeft);
}

Thresholds::Set CellPair::thresholdsIn(const Thresholds &thresholds) const {
  return thresholds.of(latest().cell.workload, latest().sample->recipe.family);
}

namespace {

class Matcher {
public:
  /// The pair that `cell` belongs to, if it goes by the name `variant`.
  CellPair &pairOf(const CellSummary &cell, StringRef variant) {
    // A file that gained a slot is the same cell with another input.
    bool isFile = !cell.sample->recipe.input.empty();
    auto [entry, isNew] = indices.try_emplace(
        {cell.cell.workload, variant, isFile ? 0 : cell.cell.slots},
        pairs.size());
    return isNew ? pairs.emplace_back() : pairs[entry->second];
  }

  std::vector<CellPair> pairs;

private:
  std::map<std::tuple<StringRef, StringRef, uint64_t>, size_t> indices;
};

} // namespace

std::vector<CellPair> slotbench::pairRuns(ArrayRef<CellSummary> before,
                                          ArrayRef<CellSummary> after) {
  Matcher matcher;
  for (const CellSummary &cell : before)
    matcher.pairOf(cell, cell.cell.variant).before = &cell;
  for (const CellSummary &cell : after)
    matcher.pairOf(cell, cell.cell.variant).after = &cell;
  return std::move(matcher.pairs);
}

std::vector<CellPair> slotbench::pairVariants(ArrayRef<CellSummary> cells,
                                              StringRef baseLabel) {
  Matcher matcher;
  for (const CellSummary &cell : cells) {
    CellPair &pair = matcher.pairOf(cell, "");
    (cell.cell.variant == baseLabel ? pair.before : pair.after) = &cell;
  }
  return std::move(matcher.pairs);
}

std::vector<ArrayRef<CellPair>>
slotbench::splitCurves(ArrayRef<CellPair> pairs) {
  return splitRuns(pairs, [](const CellPair &a, const CellPair &b) {
    return a.latest().cell.workload == b.latest().cell.workload &&
           a.latest().cell.variant == b.latest().cell.variant;
  });
}

Obstacle slotbench::findObstacle(const CellPair &pair, Metric metric) {
  const CellSummary &before = *pair.before;
  const CellSummary &after = *pair.after;
  MetricKind kind = infoOf(metric).kind;
  if (before.sample->inputHash != after.sample->inputHash)
    return Obstacle::Input;
  if (kind == MetricKind::Quality)
    return Obstacle::None;
  // Time is the same thing by either method, and gets a wider threshold.
  if (pair.mixesMethods() && metric != Metric::Time)
    return Obstacle::Method;
  if (kind == MetricKind::Noisy && before.host->machine != after.host->machine)
    return Obstacle::Machine;
  if (before.host->toolchain != after.host->toolchain)
    return Obstacle::Toolchain;
  return Obstacle::None;
}

std::string slotbench::describeObstacle(const CellPair &pair,
                                        Obstacle obstacle) {
  const CellSummary &before = *pair.before;
  const CellSummary &after = *pair.after;
  switch (obstacle) {
  case Obstacle::None:
    return "";
  case Obstacle::Input:
    return "the input differs; measure both sides on the same input";
  case Obstacle::Method:
    return formatv("measured in different ways ({0} against {1})",
                   nameOf(before.sample->method), nameOf(after.sample->method));
  case Obstacle::Toolchain:
    return formatv(
        "the toolchain differs ({0}); measure the base with this one",
        describeDifference(before.host->toolchain, after.host->toolchain));
  case Obstacle::Machine:
    return formatv(
        "the machine differs ({0}); use 'slotbench ab' on one machine",
        describeDifference(before.host->machine, after.host->machine));
  }
  llvm_unreachable("every obstacle is handled");
}
