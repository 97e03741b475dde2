// Follows an address that is stored to a promoted slot on to the loads that get
// it back, without rewriting them. So a chain of slots, each of which holds the
// address of the next, is planned in one sweep, and each use is seen once.

#ifndef SLOTBENCH_FUSED_ADDRESSTRACKER_H
#define SLOTBENCH_FUSED_ADDRESSTRACKER_H

#include "src/fused/SlotPlacer.h"
#include "src/memory/Resolver.h"

namespace slotbench {

class AddressTracker {
public:
  AddressTracker(Plan &plan, SlotPlacer &placer, Resolver &resolver)
      : plan(plan), placer(placer), resolver(resolver) {}

  /// Forgets the last body. Call it before the others, for each new body.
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
  /// memory that it is stored to was never planned. It also gets the op that
  /// first stored the address.
  void forEachWaiting(
      llvm::function_ref<void(Candidate &, mlir::Operation *)> visit);

  /// The candidates whose planning would let an address be followed further.
  llvm::SmallVector<Candidate *> awaited;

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

  Plan &plan;
  SlotPlacer &placer;
  Resolver &resolver;
  /// Finds a site by its op. It is filled on first use, as most bodies never
  /// need it.
  PointerIndex sites;
  bool areSitesIndexed = false;
  llvm::SmallVector<StoredAddress, 0> waiting, toFollow;
  llvm::SmallVector<uint32_t> woken, list;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_ADDRESSTRACKER_H
