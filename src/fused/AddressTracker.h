// Follows an address that is stored to a promoted slot on to the loads that
// read it back, without rewriting them. So a chain of slots, each of which
// holds the address of the next, is analysed before any IR changes, and each
// use is seen once.
//
// A site is an op that may access memory. A direct slot is an allocation that
// is only loaded and stored whole, and a candidate is any other allocation that
// may be promotable. A transfer records what a site does to candidates. A slot
// is planned once it is known to be promoted, and which write reaches each of
// its reads.

#ifndef SLOTBENCH_FUSED_ADDRESSTRACKER_H
#define SLOTBENCH_FUSED_ADDRESSTRACKER_H

#include "src/fused/SlotPlacer.h"
#include "src/memory/Resolver.h"

namespace slotbench {

class AddressTracker {
public:
  AddressTracker(BodyPlan &plan, SlotPlacer &placer, Resolver &resolver)
      : plan(plan), placer(placer), resolver(resolver) {}

  /// Call this before any other method, for each new function body.
  void reset();

  /// Returns the index of `op` among the plan's sites. `op` must not be an
  /// access to a promoted direct slot.
  uint32_t findSite(mlir::Operation *op);

  /// Follows each store of the address of `owner` to the loads that read it
  /// back, as far as the slots planned so far allow.
  Refusal followStores(Candidate &owner);

  /// Queues the addresses that `transfer` stores, now that its target is
  /// planned.
  void wake(Transfer &transfer);

  /// Follows one address that `wake` queued, and returns the candidate whose
  /// address it is. Returns null if the queue is empty.
  Candidate *followNextWoken(Refusal &refusal);

  /// Calls `visit` for each address that could not be followed because the
  /// memory that it is stored to was never planned. `visit` gets the candidate
  /// whose address it is, and the op that first stored the address.
  void forEachWaiting(
      llvm::function_ref<void(Candidate &, mlir::Operation *)> visit);

  /// The candidates whose planning would let an address be followed further.
  llvm::SmallVector<Candidate *> awaited;
  /// The indices of slots, not planned yet, that a waiting address is stored
  /// to.
  llvm::SmallVector<uint32_t> holders;

private:
  /// An address of `owner` that the op at `site` stores or copies to memory.
  struct StoredAddress {
    Candidate *owner;
    mlir::Operation *firstStore;
    Address address;
    uint32_t site;
    /// Where the address lies in the data that a copy moves. `size` is 0 if the
    /// op is a store.
    uint32_t position = 0, size = 0;
    /// The next address in the list that starts at `Transfer::firstWaiting`.
    uint32_t next = ssa::kNone;
    bool isWaiting = false;
  };

  void indexSite(uint32_t site);
  uint32_t findStore(mlir::Operation *store);
  void linkReaders(uint32_t slotIndex);
  uint32_t findWrite(const Transfer::Side &target, const StoredAddress &stored);
  Refusal follow(StoredAddress stored);
  Refusal followRead(StoredAddress stored, uint32_t read);

  BodyPlan &plan;
  SlotPlacer &placer;
  Resolver &resolver;
  /// Finds a site by its op. It is filled on first use, as most bodies never
  /// need it.
  PointerIndex sites;
  bool areSitesIndexed = false;
  /// How many entries of `waiting` have `isWaiting` set.
  uint32_t numWaiting = 0;
  llvm::SmallVector<StoredAddress, 0> waiting, toFollow;
  llvm::SmallVector<uint32_t> woken, list;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_ADDRESSTRACKER_H
