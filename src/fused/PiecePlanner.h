// Adds the pieces of one candidate to the plan, each as a slot with its reads,
// writes and merges. It changes no IR.
//
// A candidate is an allocation that is used in some other way than by whole
// loads and stores of its own address. A piece is a range of it that becomes
// one SSA value. A site is an op that may access memory, and a `Transfer`
// records which pieces a site reads and writes. A merge is a block argument or
// region result that joins a slot's values, like a phi.

#ifndef SLOTBENCH_FUSED_PIECEPLANNER_H
#define SLOTBENCH_FUSED_PIECEPLANNER_H

#include "src/fused/AddressTracker.h"

namespace slotbench {

class PiecePlanner {
public:
  PiecePlanner(FlatBody &body, BodyPlan &plan, SlotPlacer &placer,
               AddressTracker &tracker)
      : body(body), plan(plan), placer(placer), tracker(tracker) {}

  /// Sorts the uses of `candidate` into the order of their ops, and gives its
  /// copies their transfers. Call it once all the uses are known. Set
  /// `isDeferred` if other candidates may be planned before this one.
  void orderUses(Candidate &candidate, bool isDeferred);

  /// Plans the pieces of `candidate`, which have been chosen. If one of them is
  /// refused, none is promoted. Otherwise the candidate's state becomes
  /// `Promoted` or `Released`.
  Refusal add(Candidate &candidate);

private:
  Transfer &addToTransfer(Candidate &candidate, const Use &use);
  Refusal checkCopies(Candidate &candidate);
  void addTransferAccesses(Candidate &candidate, const Use &use);
  void addAccesses(Candidate &candidate);
  Refusal place(Candidate &candidate);
  void release(Candidate &candidate);

  FlatBody &body;
  BodyPlan &plan;
  SlotPlacer &placer;
  AddressTracker &tracker;
  /// Whether any access to the current candidate needs a transfer.
  bool hasTransfers = false;
  /// The transfers that store, to the current candidate, an address which
  /// `tracker` is waiting to follow.
  llvm::SmallVector<uint32_t> toWake;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_PIECEPLANNER_H
