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
    indices.reset(0);
    places.clear();
    isComplete = false;
  }

  /// An erased op needs no removal: any memory op that is later given its
  /// address is recorded in turn.
  void record(mlir::Operation *op, Place place) {
    indices.set(op, places.size());
    places.push_back(place);
  }

  /// Gives `helper` the place of `original`, which must have been recorded.
  void recordHelper(mlir::Operation *helper, mlir::Operation *original) {
    record(helper, places[indices.lookup(original)]);
  }

  /// Adds the sites that the first round left, unless that is done already.
  void complete(const FlatBody &body) {
    if (std::exchange(isComplete, true))
      return;
    indices.reserve(
        llvm::count_if(body.sites, [](const Site &site) { return site.op; }));
    for (auto [node, flat] : llvm::enumerate(body.nodes))
      for (uint32_t site = flat.firstSite; site < flat.endSite; ++site)
        if (mlir::Operation *op = body.sites[site].op; op && !find(op))
          record(op, {static_cast<ssa::Node>(node), site});
  }

  /// Null if `op` is no site.
  const Place *find(mlir::Operation *op) const {
    uint32_t index = indices.lookup(op);
    return index == ssa::kNone ? nullptr : &places[index];
  }

private:
  PointerMap indices;
  ssa::Buffer<Place> places;
  bool isComplete = false;
};

} // namespace slotbench

#endif // SLOTBENCH_VARIANTS_FUSED_SITEINDEX_H
