// Where each memory op stands in a flat body. The first round goes through all
// sites in order and has no need of this. Later rounds have few slots, and find
// their accesses through use lists instead.

#ifndef SLOTBENCH_VARIANTS_FUSED_SITEINDEX_H
#define SLOTBENCH_VARIANTS_FUSED_SITEINDEX_H

#include "src/variants/fused/FlatBody.h"

namespace slotbench {

class SiteIndex {
public:
  struct Place {
    ssa::Node node;
    /// Grows along a node.
    uint32_t order;
  };

  void clear() {
    places.clear();
    isComplete = false;
  }

  /// An erased op needs no removal: any memory op that is later given its
  /// address is recorded in turn.
  void record(mlir::Operation *op, Place place) { places[op] = place; }

  /// Gives `helper` the place of `original`, which must have been recorded.
  void recordHelper(mlir::Operation *helper, mlir::Operation *original) {
    record(helper, places.at(original));
  }

  /// Null if `op` is no site of `body`.
  const Place *find(mlir::Operation *op, const FlatBody &body) {
    if (!std::exchange(isComplete, true))
      for (auto [node, flat] : llvm::enumerate(body.nodes))
        for (uint32_t site = flat.firstSite; site < flat.endSite; ++site)
          if (body.sites[site].op)
            places.try_emplace(body.sites[site].op,
                               Place{static_cast<ssa::Node>(node), site});
    auto entry = places.find(op);
    return entry == places.end() ? nullptr : &entry->second;
  }

private:
  llvm::DenseMap<mlir::Operation *, Place> places;
  bool isComplete = false;
};

} // namespace slotbench

#endif // SLOTBENCH_VARIANTS_FUSED_SITEINDEX_H
