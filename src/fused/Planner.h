// Decides which slots of an isolated region, such as a function body, are
// promoted, and why the others stay in memory. It changes no IR.

#ifndef SLOTBENCH_FUSED_PLANNER_H
#define SLOTBENCH_FUSED_PLANNER_H

#include "src/fused/PiecePlanner.h"
#include "src/fused/Splitter.h"

namespace slotbench {

class Planner {
public:
  struct RefusedSlot {
    mlir::Operation *allocator;
    Refusal refusal;
  };

  Planner(FlatBody &body, BodyPlan &plan, HookedRegions &hookedRegions,
          Dialects &dialects, bool maySplit)
      : body(body), plan(plan), dialects(dialects), maySplit(maySplit),
        resolver(dialects), placer(body, plan, hookedRegions, dialects),
        tracker(plan, placer, resolver), splitter(plan),
        piecePlanner(body, plan, placer, tracker) {}

  /// Completes the plan, which the scan of the body has begun.
  void planAll();

  /// The slots that stay in memory. Unless `keepsAllRefusals` is set, it has
  /// only those that promoting other slots might make promotable.
  llvm::SmallVector<RefusedSlot, 0> refused;
  bool keepsAllRefusals = false;

  Resolver &getResolver() { return resolver; }

private:
  void refuse(mlir::Operation *allocator, Refusal refusal);
  void refuse(Candidate &candidate, Refusal refusal);
  bool selectDirectSlots();
  void placeDirectSlots();
  void addCandidate(mlir::Operation *allocator, mlir::MemorySlot slot);
  void addCandidates(mlir::Operation *allocator);
  void advance(Candidate &candidate, Refusal refusal);
  void followWokenAddresses();
  Refusal checkHookedOps(const Candidate &candidate);

  void planGroup(Candidate &first);

  void planPieces(Candidate &candidate, Refusal refusal);

  FlatBody &body;
  BodyPlan &plan;
  Dialects &dialects;
  bool maySplit;
  Resolver resolver;
  SlotPlacer placer;
  AddressTracker tracker;
  Splitter splitter;
  PiecePlanner piecePlanner;
  /// The first `numCandidates` are in use. The others are kept from earlier
  /// bodies so that their storage can be reused.
  llvm::SmallVector<std::unique_ptr<Candidate>, 0> candidates;
  size_t numCandidates = 0;
  /// Those of the first `numCandidates` that nothing refers to any more.
  llvm::SmallVector<Candidate *> spare;
  llvm::SmallVector<Candidate *> group;
  /// The ops whose MLIR interface methods will be called for a promoted slot.
  llvm::DenseSet<mlir::Operation *> hookedOps;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_PLANNER_H
