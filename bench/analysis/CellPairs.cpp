// Matches the base and the new measurement of each cell (one workload, size and
// variant), and finds what differs in how the two were taken.

#include "bench/analysis/CellPairs.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

Work CellPair::work() const {
  bool splits =
      before->sample->work == Work::Bytes || after->sample->work == Work::Bytes;
  if (splits)
    return bothHave(Metric::BytesLeft) ? Work::Bytes : Work::Slots;
  return before->sample->work;
}

double CellPair::judged(const CellSummary &side, Metric metric,
                        double value) const {
  if (metric == Metric::PeakRss && bothHave(Metric::EmptyRss))
    return netRss(value, side.median(Metric::EmptyRss).value_or(0));
  return value;
}

std::optional<double> CellPair::judged(const CellSummary &side,
                                       Metric metric) const {
  std::optional<double> value = side.median(metric);
  return value ? judged(side, metric, *value) : value;
}

Thresholds::Set CellPair::thresholdsIn(const Thresholds &thresholds) const {
  return thresholds.of(latest().cell.workload, latest().sample->recipe.family);
}

/// Completes each pair in `open` with the first of `cells` that `matches` its
/// base side. Matched pairs and cells are removed from their lists.
template <typename Predicate>
static void matchWhere(SmallVectorImpl<CellPair *> &open,
                       SmallVectorImpl<const CellSummary *> &cells,
                       Predicate matches) {
  erase_if(open, [&](CellPair *pair) {
    auto *found = find_if(cells, [&](const CellSummary *cell) {
      return matches(*pair->before->sample, *cell->sample);
    });
    if (found == cells.end())
      return false;
    pair->after = *found;
    cells.erase(found);
    return true;
  });
}

std::vector<CellPair> slotbench::pairRuns(ArrayRef<CellSummary> before,
                                          ArrayRef<CellSummary> after) {
  // A key usually has one cell on each side. It has several if different files
  // were measured under one `--name`.
  struct SameKey {
    SmallVector<CellPair *, 1> open;
    SmallVector<const CellSummary *, 1> cells;
  };
  std::map<CellKey, SameKey> byKey;
  std::vector<CellPair> pairs;
  pairs.reserve(before.size() + after.size());
  for (const CellSummary &cell : before)
    byKey[stableKeyOf(*cell.sample)].open.push_back(&pairs.emplace_back(&cell));
  for (const CellSummary &cell : after)
    byKey[stableKeyOf(*cell.sample)].cells.push_back(&cell);
  for (auto &[open, cells] : make_second_range(byKey)) {
    matchWhere(open, cells, haveSameInput);
    matchWhere(open, cells, [](const Sample &a, const Sample &b) {
      return a.cell == b.cell;
    });
    // Cells still unmatched are of an edited file, with a new hash and size.
    matchWhere(open, cells,
               [](const Sample &, const Sample &) { return true; });
    for (const CellSummary *cell : cells)
      pairs.push_back({nullptr, cell});
  }
  return pairs;
}

std::vector<CellPair> slotbench::pairVariants(ArrayRef<CellSummary> cells,
                                              StringRef baseLabel) {
  MapVector<std::pair<StringRef, uint64_t>, CellPair> pairs;
  for (const CellSummary &cell : cells) {
    CellPair &pair = pairs[{cell.cell.workload, cell.cell.slots}];
    (cell.cell.variant == baseLabel ? pair.before : pair.after) = &cell;
  }
  auto inOrder = make_second_range(pairs);
  return {inOrder.begin(), inOrder.end()};
}

static bool differIn(const CellPair &pair, Condition condition) {
  switch (condition) {
  case Condition::Input:
    return !haveSameInput(*pair.before->sample, *pair.after->sample);
  case Condition::Method:
    return pair.mixesMethods();
  case Condition::Machine:
    return pair.before->host->machine != pair.after->host->machine;
  case Condition::Toolchain:
    return pair.before->host->toolchain != pair.after->host->toolchain;
  }
  llvm_unreachable("every condition is handled");
}

std::optional<Condition> slotbench::findMismatch(const CellPair &pair,
                                                 Metric metric) {
  for (Condition condition : kConditions) {
    // A time that an external tool reported is still compared with one that
    // slotbench measured, under the wider threshold that `thresholdOf` gives.
    bool isExempt = condition == Condition::Method && metric == Metric::Time;
    if (!isExempt && dependsOn(metric, condition) && differIn(pair, condition))
      return condition;
  }
  return std::nullopt;
}

std::string slotbench::describeMismatch(const CellPair &pair,
                                        Condition mismatch) {
  const CellSummary &before = *pair.before;
  const CellSummary &after = *pair.after;
  switch (mismatch) {
  case Condition::Input:
    return "the input differs; measure both sides on the same input";
  case Condition::Method:
    return formatv("measured in different ways ({0} against {1})",
                   nameOf(before.sample->method), nameOf(after.sample->method));
  case Condition::Toolchain:
    return formatv(
        "the toolchain differs ({0}); measure the base with this one",
        describeDifference(before.host->toolchain, after.host->toolchain));
  case Condition::Machine:
    return formatv(
        "the machine differs ({0}); use 'slotbench ab' on one machine",
        describeDifference(before.host->machine, after.host->machine));
  }
  llvm_unreachable("every mismatch is handled");
}
