// What the promoter decides before it changes any IR: which slots are promoted,
// and which write or merge reaches each of their reads.
//
// A merge is a block argument or region result that joins a slot's values, like
// a phi. A node is a block, or the part of one between two region ops. A site
// is an op that may access memory. A direct slot is an allocation that is only
// loaded and stored whole, and a candidate is any other allocation that may be
// promotable. A candidate is divided into pieces, each of which is a slot.

#ifndef SLOTBENCH_FUSED_PLAN_H
#define SLOTBENCH_FUSED_PLAN_H

#include "src/memory/DialectModel.h"
#include "src/ssa/MergePlacer.h"

namespace slotbench {

struct Candidate;

/// One future SSA variable: a whole allocation, or a piece of one.
struct Slot {
  mlir::Operation *allocator;
  mlir::Type type;
  union {
    /// For a direct slot, a use of its address from which on, to the end of the
    /// use list, the scan has seen and accepted every use. Null stands for the
    /// end of the list.
    mlir::OpOperand *directUses = nullptr;
    /// For a piece, its allocation.
    Candidate *candidate;
  };
  /// The first node of the block that defines its address.
  ssa::Node home;
  /// The last of the slot's accesses, which `Access::previous` links into a
  /// list. In that list the accesses of one node are adjacent and in program
  /// order.
  uint32_t lastAccess = ssa::kNone;
  /// For a direct slot, the last of its debug declarations, linked in the same
  /// way.
  uint32_t lastDeclaration = ssa::kNone;
  /// For a direct slot, how many sites use its address. For a piece, its index
  /// among the pieces of its allocation.
  uint32_t numSitesOrPiece : 26 = 0;
  /// Whether it is a piece of a candidate that has not been released.
  uint32_t isPiece : 1 = false;
  uint32_t isPromoted : 1 = false;
  /// Whether it turned out not to be direct, and has yet to become a candidate.
  uint32_t needsCandidate : 1 = false;
  /// Whether `Access::previous` has been relinked to lead from each write of
  /// this slot to the reads that it reaches.
  uint32_t hasReaderLists : 1 = false;
  /// For a direct slot: whether `type` can no longer change, and whether it was
  /// changed from the declared type to that of the accesses.
  uint32_t hasFinalType : 1 = false;
  uint32_t isRetyped : 1 = false;
};

/// Either a site, which is an op that may access memory, or one read or write
/// of a piece by such an op.
struct Access {
  /// The op that makes the access. Once a write has been rewritten and its op
  /// erased, this holds the written value instead.
  void *subject;
  /// The index of the accessed slot, or kNone. For a site of the kind
  /// `OtherAccess`, the index of its `Transfer` instead.
  uint32_t slot;
  /// The previous access in the slot's list. Once a write has been rewritten,
  /// the offset in `subject` at which the written data starts.
  uint32_t previous;
  /// For a read, the write or merge whose value it sees.
  ssa::Definition reaching;
  ssa::Node node : 27;
  OpKind kind : 3;
  /// Whether it is a load whose result has no uses, and so needs no merges.
  bool isUnused : 1;
  /// Whether the value of this write is an operand of a merge. It is set only
  /// for pieces, and for slots with `hasReaderLists`.
  bool feedsMerge : 1;

  bool hasTransfer() const {
    return kind == OpKind::OtherAccess && slot != ssa::kNone;
  }
  mlir::Operation *getOp() const {
    return static_cast<mlir::Operation *>(subject);
  }
  mlir::Value getValue() const {
    return mlir::Value::getFromOpaquePointer(subject);
  }
  Content getContent() const { return {getValue(), previous}; }
  void setContent(Content content) {
    subject = content.value.getAsOpaquePointer();
    previous = content.offset;
  }
};

/// An op that reads a candidate (`source`), writes one (`target`), or, if it is
/// a copy, does both. A plain load or store of exactly one piece needs none.
struct Transfer {
  struct Side {
    Candidate *candidate = nullptr;
    /// The op's entries in the candidate's `uses`, and in the plan's
    /// `accesses`.
    uint32_t firstUse = 0, endUse = 0, firstAccess = 0, endAccess = 0;

    bool isPromoted() const;
    llvm::ArrayRef<Use> getUses() const;
  };
  Side source, target;
  /// The head of the list of addresses that this op stores and that
  /// `AddressTracker` can follow only once the target is planned.
  uint32_t firstWaiting = ssa::kNone;

  Side &sideOf(const Use &use) { return use.isSource() ? source : target; }
  Side &otherSideOf(const Use &use) { return use.isSource() ? target : source; }
};

/// An allocation that is not a direct slot, but may still be promotable.
struct Candidate : Allocation {
  enum class State : uint8_t {
    /// Its address is stored to a slot that is not planned yet.
    Waiting,
    /// All its uses are known.
    Resolved,
    /// It is being split together with the candidates that it is copied to or
    /// from.
    InGroup,
    Promoted,
    /// It is promoted, and every access to it is a plain load or store of one
    /// piece. The plan does not refer to this record, which may be reused.
    Released,
    Refused,
  };
  State state = State::Waiting;
  /// How many stores of its address have yet to be followed to their loads.
  uint32_t numWaiting = 0;
  /// Its index among the candidates that are being split together.
  uint32_t member = 0;
};

inline bool Transfer::Side::isPromoted() const {
  return candidate && candidate->state == Candidate::State::Promoted;
}

inline llvm::ArrayRef<Use> Transfer::Side::getUses() const {
  return llvm::ArrayRef(candidate->uses).slice(firstUse, endUse - firstUse);
}

/// Returns whether a write to `part` needs the value that its piece held
/// before.
inline bool keepsOldContent(const PiecePart &part) {
  return !part.coversPiece() && part.piece->isRead;
}

struct BodyPlan {
  void clear() {
    slots.clear();
    accesses.clear();
    merges.truncate(0);
    mergeSlots.clear();
    transfers.clear();
    promoted.clear();
    releasedUsers.clear();
    releasedAllocators.clear();
    directSlots.reset(32);
  }

  /// Adds a slot that may turn out to be direct.
  void addDirectSlot(const Slot &slot) {
    directSlots.insert(addressOf(slot), slots.size(),
                       [&](uint32_t at) { return addressOf(slots[at]); });
    *slots.append() = slot;
  }

  /// Returns the slot that `addDirectSlot` added for `address`, or kNone.
  uint32_t findDirectSlot(mlir::Value address) const {
    return directSlots.lookup(
        address.getImpl(), [&](uint32_t at) { return addressOf(slots[at]); });
  }

  /// Adds a read, a write or the start of a lifetime to the end of a slot's
  /// list. `op` is null if no op makes the access.
  uint32_t addAccess(mlir::Operation *op, uint32_t slot, ssa::Node node,
                     OpKind kind) {
    uint32_t previous = std::exchange(slots[slot].lastAccess, accesses.size());
    *accesses.append() =
        Access{op,   slot, previous, ssa::Definition::undefined(),
               node, kind, false,    false};
    return accesses.size() - 1;
  }

  /// Adds a site, as a load or a store, to the end of a slot's list.
  void linkSite(uint32_t siteIndex, uint32_t slot, OpKind kind) {
    Access &site = accesses[siteIndex];
    site.kind = kind;
    site.slot = slot;
    site.previous = std::exchange(slots[slot].lastAccess, siteIndex);
  }

  /// Returns whether `site` accesses a promoted slot without a transfer.
  bool isPromotedDirectly(const Access &site) const {
    return site.kind != OpKind::OtherAccess && site.slot != ssa::kNone &&
           slots[site.slot].isPromoted;
  }

  /// Returns the transfer of a site that is not promoted directly. Adds the
  /// transfer on the first call.
  Transfer &getTransfer(uint32_t siteIndex) {
    Access &site = accesses[siteIndex];
    if (!site.hasTransfer()) {
      site.kind = OpKind::OtherAccess;
      site.slot = transfers.size();
      *transfers.append() = {};
    }
    return transfers[site.slot];
  }

  Piece &pieceOf(const Slot &slot) const {
    return slot.candidate->pieces[slot.numSitesOrPiece];
  }

  /// The first `numDirectSlots` are the slots that the scan found. The pieces
  /// of candidates follow.
  ssa::GrowingArray<Slot> slots;
  uint32_t numDirectSlots = 0;
  /// Finds one of those first slots by its address.
  PointerIndex directSlots;
  /// The first `numSites` are the sites, node by node. The accesses to pieces
  /// follow.
  ssa::GrowingArray<Access> accesses;
  uint32_t numSites = 0;
  ssa::MergeTable merges;
  /// The slot of each merge, in ascending order.
  ssa::GrowingArray<uint32_t> mergeSlots;
  ssa::GrowingArray<Transfer> transfers;
  llvm::SmallVector<Candidate *, 8> promoted;
  /// The allocators of the released candidates, and their lifetime markers and
  /// derived addresses, in an order in which they can be erased.
  llvm::SmallVector<mlir::Operation *, 0> releasedAllocators, releasedUsers;

private:
  static const void *addressOf(const Slot &slot) {
    return mlir::Value(slot.allocator->getResult(0)).getImpl();
  }
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_PLAN_H
