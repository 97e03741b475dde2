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

  /// Call it for each new body.
  void reset();

  /// The site of `op`, which no direct slot has taken.
  uint32_t findSite(mlir::Operation *op);

  /// Follows the address stores of `owner` as far as the plan allows.
  Refusal followStores(Candidate &owner);

  /// Marks the addresses that wait for `transfer`, whose target is now planned.
  void wake(Transfer &transfer);

  /// Follows one such address further, and returns its owner. Null if there is
  /// none.
  Candidate *followNextWoken(Refusal &refusal);

  /// Calls `visit` for each address that still waits, with the store by which
  /// it first went to memory.
  void forEachWaiting(
      llvm::function_ref<void(Candidate &, mlir::Operation *)> visit);

  /// The candidates whose planning would let an address be followed further.
  llvm::SmallVector<Candidate *> awaited;

private:
  /// An address on its way through a site that writes it.
  struct StoredAddress {
    Candidate *owner;
    mlir::Operation *firstStore;
    Address address;
    uint32_t site;
    /// Where it lies in the data of a copy. The size is 0 for a store.
    uint32_t position = 0, size = 0;
    /// The next that waits for the same site.
    uint32_t next = ssa::kNone;
    bool isWaiting = false;
  };

  uint32_t findStore(mlir::Operation *store);
  void linkReaders(uint32_t slotIndex);
  uint32_t findWrite(const Transfer::Side &target, const StoredAddress &stored);
  Refusal follow(StoredAddress stored);
  Refusal followRead(StoredAddress stored, uint32_t read);

  Plan &plan;
  SlotPlacer &placer;
  Resolver &resolver;
  /// By op. It is filled on first use, as most bodies have only direct slots.
  PointerMap sites;
  bool areSitesIndexed = false;
  llvm::SmallVector<StoredAddress, 0> waiting, toFollow;
  llvm::SmallVector<uint32_t> woken, list;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_ADDRESSTRACKER_H
