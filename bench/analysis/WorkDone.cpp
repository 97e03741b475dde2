// Compares how many stack slots, and bytes of slots, each variant (a measured
// pass or tool) removed. A cell is the result of one variant on one input.

#include "bench/analysis/WorkDone.h"
#include "generators/Generators.h"

using namespace llvm;
using namespace slotbench;

using Cells = ArrayRef<const CellSummary *>;

VariantTraits slotbench::traitsOf(const CellSummary &cell) {
  const Sample &sample = *cell.sample;
  VariantTraits traits =
      traitsOf(sample.recipe.variant.empty() ? cell.cell.variant
                                             : sample.recipe.variant);
  // Prefer the kind of work that was recorded with the sample. `Slots` is also
  // the default when none was recorded, so it overrides nothing.
  if (sample.work != Work::Slots)
    traits.work = sample.work;
  return traits;
}

StringRef slotbench::sizeUnitOf(const Recipe &recipe) {
  for (const Family &family : getFamilies())
    if (family.name == recipe.family)
      return family.sizeUnit;
  return recipe.sizeIsSlots() ? "slots" : "";
}

/// Returns a lower bound on the number of slots in the cells' common input.
static double countInputSlots(Cells cells) {
  const CellSummary &first = *cells.front();
  bool sizeIsSlots = sizeUnitOf(first.sample->recipe) == "slots";
  double slots = sizeIsSlots ? double(first.cell.slots) : 0;
  for (const CellSummary *cell : cells)
    slots =
        std::max(slots, cell->median(Metric::SlotsLeft).value_or(0) +
                            cell->median(Metric::SlotsPromoted).value_or(0));
  return slots;
}

static std::optional<double> bytesRemovedBy(const CellSummary &cell) {
  std::optional<double> before = cell.median(Metric::SlotBytes);
  std::optional<double> after = cell.median(Metric::BytesLeft);
  if (!before || !after)
    return std::nullopt;
  return std::max(*before - *after, 0.0);
}

/// Returns what each cell `removed`, as a fraction of the most that any did. An
/// entry is empty if that was not counted, or if no cell removed anything.
static std::vector<std::optional<double>>
sharesOf(Cells cells,
         function_ref<std::optional<double>(const CellSummary &)> removed) {
  double most = 0;
  for (const CellSummary *cell : cells)
    most = std::max(most, removed(*cell).value_or(0));
  std::vector<std::optional<double>> shares(cells.size());
  for (auto [cell, share] : zip_equal(cells, shares))
    if (std::optional<double> own = removed(*cell); own && most > 0)
      share = *own / most;
  return shares;
}

std::vector<WorkDone> slotbench::measureWork(Cells cells) {
  auto someCellDoes = [&](Work work) {
    return any_of(cells,
                  [&](auto *cell) { return traitsOf(*cell).work == work; });
  };
  bool splits = someCellDoes(Work::Bytes);
  std::vector<WorkDone> done(cells.size());
  if (!splits && !someCellDoes(Work::Slots))
    return done;

  double inputSlots = countInputSlots(cells);
  auto slotsRemovedBy = [&](const CellSummary &cell) -> std::optional<double> {
    if (std::optional<double> left = cell.median(Metric::SlotsLeft))
      return inputSlots - *left;
    return std::nullopt;
  };
  // Counting slots can mislead: splitting raises their number, and `inputSlots`
  // may be too low. Counting bytes can too, since one large array can outweigh
  // all scalars. Where both apply, the larger of the two shares counts.
  bool useBytes =
      splits || sizeUnitOf(cells.front()->sample->recipe) != "slots";
  double fewestLeft = inputSlots;
  for (const CellSummary *cell : cells)
    fewestLeft = std::min(fewestLeft,
                          cell->median(Metric::SlotsLeft).value_or(inputSlots));
  for (auto [cell, work, bySlots, byBytes] :
       zip_equal(cells, done, sharesOf(cells, slotsRemovedBy),
                 sharesOf(cells, bytesRemovedBy))) {
    work.share = std::max(bySlots, useBytes ? byBytes : bySlots).value_or(1);
    work.extraSlots =
        cell->median(Metric::SlotsLeft).value_or(fewestLeft) - fewestLeft;
    work.promotedNothing = inputSlots > 0 && slotsRemovedBy(*cell) == 0 &&
                           bytesRemovedBy(*cell).value_or(0) == 0 &&
                           traitsOf(*cell).work != Work::Unknown;
  }
  return done;
}
