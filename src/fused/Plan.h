// All that one sweep decides before it changes any IR: which slots go, and
// which definition reaches each of their reads. Fused.cpp defines the terms.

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
  /// Null for a direct slot.
  Candidate *candidate;
  /// The first node of the block that defines its address.
  ssa::Node home;
  /// The end of the list of its accesses, in which those of a node are adjacent
  /// and in order.
  uint32_t lastAccess = ssa::kNone;
  /// For a direct slot, the end of the list of its debug declarations.
  uint32_t lastDeclaration = ssa::kNone;
  /// For a direct slot, how many sites name it. Otherwise, its piece.
  uint32_t numSitesOrPiece : 30 = 0;
  uint32_t isPromoted : 1 = false;
  /// Whether `previous` now leads from each write to the reads that it reaches.
  uint32_t hasReaderLists : 1 = false;
};

/// A site, or one read or write of a piece by a transfer.
struct Access {
  /// The op and, once a write has been rewritten, the value that it wrote.
  void *subject;
  /// kNone if it has none. For a site of the kind `OtherAccess`, its transfer.
  uint32_t slot;
  /// The access before it in its slot's list. Once a write has been rewritten,
  /// the offset of its content.
  uint32_t previous;
  /// For a read.
  ssa::Definition reaching;
  ssa::Node node : 27;
  OpKind kind : 4;
  /// Whether the value of this write is an operand of a merge. It is kept up
  /// for the slots of candidates, and for slots with reader lists.
  bool feedsMerge : 1;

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

/// An op that accesses candidates. Only a copy can have both sides.
struct Transfer {
  struct Side {
    Candidate *candidate = nullptr;
    /// Ranges of the candidate's uses, and of the plan's accesses.
    uint32_t firstUse = 0, endUse = 0, firstAccess = 0, endAccess = 0;

    bool isPromoted() const;
    llvm::ArrayRef<Use> getUses() const;
  };
  Side source, target;
  /// The list of the addresses that it writes, if its target is not planned.
  uint32_t firstWaiting = ssa::kNone;

  Side &sideOf(const Use &use) { return use.isSource() ? source : target; }
  Side &otherSideOf(const Use &use) { return use.isSource() ? target : source; }
};

/// An allocation that is not a direct slot, and is not known to stay.
struct Candidate : Allocation {
  enum class State : uint8_t {
    /// Its address is stored to a slot that is not planned yet.
    Waiting,
    /// All its uses are known.
    Resolved,
    /// It is being split along with those that it exchanges copies with.
    InGroup,
    Promoted,
    Refused,
  };
  State state = State::Waiting;
  /// How many copies of its address have yet to be followed.
  uint32_t numWaiting = 0;
  /// Its index in its group.
  uint32_t member = 0;
};

inline bool Transfer::Side::isPromoted() const {
  return candidate && candidate->state == Candidate::State::Promoted;
}

inline llvm::ArrayRef<Use> Transfer::Side::getUses() const {
  return llvm::ArrayRef(candidate->uses).slice(firstUse, endUse - firstUse);
}

/// Does a write to `part` need what its piece held before?
inline bool keepsOldContent(const Part &part) {
  return !part.coversPiece() && part.piece->isRead;
}

struct Plan {
  void clear() {
    slots.clear();
    accesses.clear();
    merges.truncate(0);
    mergeSlots.clear();
    transfers.clear();
    promoted.clear();
    directSlots.reset(8);
  }

  /// Adds a read, a write or the start of a lifetime to the end of a slot's
  /// list. `op` is null if no op makes the access.
  uint32_t addAccess(mlir::Operation *op, uint32_t slot, ssa::Node node,
                     OpKind kind) {
    uint32_t previous = std::exchange(slots[slot].lastAccess, accesses.size());
    accesses.push_back(Access{op, slot, previous, ssa::Definition::undefined(),
                              node, kind, false});
    return accesses.size() - 1;
  }

  bool isPromotedDirectly(const Access &site) const {
    return site.kind != OpKind::OtherAccess && site.slot != ssa::kNone &&
           slots[site.slot].isPromoted;
  }

  /// The transfer of a site that no direct slot has taken. Adds it if need be.
  Transfer &getTransfer(uint32_t siteIndex) {
    Access &site = accesses[siteIndex];
    if (site.kind != OpKind::OtherAccess || site.slot == ssa::kNone) {
      site.kind = OpKind::OtherAccess;
      site.slot = transfers.size();
      transfers.emplace_back();
    }
    return transfers[site.slot];
  }

  Piece &pieceOf(const Slot &slot) const {
    return slot.candidate->pieces[slot.numSitesOrPiece];
  }

  /// The direct slots come first.
  llvm::SmallVector<Slot, 32> slots;
  /// The sites come first, node by node.
  ssa::Buffer<Access> accesses;
  uint32_t numSites = 0;
  ssa::MergeTable merges;
  /// The slot of each merge, in ascending order.
  ssa::Buffer<uint32_t> mergeSlots;
  llvm::SmallVector<Transfer, 0> transfers;
  llvm::SmallVector<Candidate *, 8> promoted;
  /// By address.
  PointerMap directSlots;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_PLAN_H
