// Chooses the slots of a round, and finds the definition that reaches each of
// their reads. It changes no IR.

#ifndef SLOTBENCH_VARIANTS_FUSED_BATCHPLANNER_H
#define SLOTBENCH_VARIANTS_FUSED_BATCHPLANNER_H

#include "src/promote/Legality.h"
#include "src/variants/fused/Batch.h"
#include "src/variants/fused/SiteIndex.h"

namespace slotbench {

class BatchPlanner {
public:
  BatchPlanner(FlatBody &body, SiteIndex &index, AllocatorQueue &queue,
               Batch &batch)
      : body(body), index(index), queue(queue), batch(batch),
        placer(body.graph, body.spans) {}

  /// Fills the batch with one slot of each of `allocators` that has one to
  /// promote.
  void plan(llvm::ArrayRef<AllocatorQueue::Id> allocators, bool isFirstRound);

private:
  /// A hooked user of a slot in the batch.
  struct Claim {
    uint32_t slot, user;
  };
  struct LateSite {
    Site site;
    ssa::Position position;
    SiteIndex::Place place;
  };

  void chooseAll(llvm::ArrayRef<AllocatorQueue::Id> allocators);
  void choose(AllocatorQueue::Id id);
  bool findHome(BatchSlot &slot);
  bool claimUsers(const BatchSlot &slot);
  void collectFromScan();
  void collectFromUses();
  void collect(Site &site, SiteIndex::Place place, ssa::Position position);
  bool collectHooked(mlir::Operation *op, SiteIndex::Place place,
                     ssa::Position position);
  void addAccess(Access access, const Scope &scope, bool reads, bool writes);
  void resolveExposedReads(uint32_t slotIndex);
  void placeMerges(uint32_t slotIndex);
  bool canMergeAt(ssa::Node node, mlir::Type type);

  FlatBody &body;
  SiteIndex &index;
  AllocatorQueue &queue;
  Batch &batch;
  UseChecker checker;
  ssa::MergePlacer placer;
  /// By address.
  PointerMap slotIndices;
  llvm::DenseMap<mlir::Operation *, Claim> claims;
  llvm::SmallVector<LateSite> lateSites;
  ssa::Buffer<ssa::MergePlacer::Write> writes;
  ssa::Buffer<ssa::MergePlacer::Read> reads;
  /// By node, the last type that its edges were found to carry.
  ssa::Buffer<mlir::Type> mergeTypes;
};

} // namespace slotbench

#endif // SLOTBENCH_VARIANTS_FUSED_BATCHPLANNER_H
