// An allocation with all the uses of its address. All our promoters share it.
//
// Offsets and sizes are in *units*: bytes behind an LLVM pointer, and elements
// of a memref. An allocation is divided into *pieces*, each of which becomes
// one SSA value. Only `fused-sroa` makes more than one.
//
// A *view* is an address that is derived from another, as by a cast. A *model*
// is our own description of a dialect's ops or memory, in src/dialects/. The
// ops of a dialect without one are handled through MLIR's memory-slot
// interfaces.

#ifndef SLOTBENCH_MEMORY_ALLOCATION_H
#define SLOTBENCH_MEMORY_ALLOCATION_H

#include "mlir/Interfaces/MemorySlotInterfaces.h"

#include <memory>

namespace slotbench {

class MemoryModel;
struct Hooks;

/// Why an allocation stays in memory, and the op that keeps it there. It
/// converts to false if nothing keeps it.
struct Refusal {
  mlir::Operation *blocker = nullptr;
  /// Null if we do not know the way in which `blocker` uses the address.
  const char *reason = nullptr;
  /// Whether promoting other slots might remove the reason.
  bool mayChange = false;

  explicit operator bool() const { return blocker; }
};

constexpr const char *kAddressIsStored = "its address is stored to memory";
constexpr const char *kChoosesAddress =
    "this op chooses between its address and another";

/// Where a value that is derived from an allocation's address points.
struct Address {
  static constexpr int64_t kUnknown = INT64_MIN;
  static constexpr uint32_t kNoAlias = ~0U;

  int64_t offset = 0;
  /// What the memory model knows of the type at this address. May be null.
  mlir::Type pointee;
  /// If it comes from a view that another dialect's interface describes, the
  /// index of that view in `Hooks::aliases`.
  uint32_t alias = kNoAlias;
  /// Whether it was stored to a slot and loaded again. MLIR's interfaces cannot
  /// recognise such an address as the allocation's.
  bool wasReloaded = false;
  /// Whether the offset is unknown because it depends on a loaded value, which
  /// promoting another slot may turn into a constant.
  bool dependsOnLoad = false;

  bool isKnown() const { return offset != kUnknown; }
};

enum class UseKind : uint8_t {
  /// The op's one result is read from the allocation.
  Load,
  /// The allocation is the source of a copy.
  CopyOut,
  /// The op's first operand is written to the allocation.
  Store,
  /// The allocation is the target of a copy.
  CopyIn,
  /// The op's second operand, one byte, is written all over a range.
  Fill,
  /// An access that its own dialect rewrites, through MLIR's interfaces
  /// (Hooks.h).
  Hooked,
  /// Lifetime markers. The allocation is undefined after either.
  LifetimeStart,
  LifetimeEnd,
};

/// An op's access to one contiguous range. A strided access has several.
struct Use {
  mlir::OpOperand *operand;
  /// The type of the range, for a load or a store.
  mlir::Type type;
  UseKind kind : 4;
  /// Whether the range must stay in memory, as that of a volatile access must.
  bool isPinned : 1 = false;
  /// The index of the op in the list of memory accesses that the promoter
  /// `fused` keeps. Other promoters do not set it.
  uint32_t site : 27 = 0;
  uint32_t offset = 0, size = 0;
  /// Where the range starts in the loaded or stored value, or in the copied
  /// data. For the kind `Hooked`, the index of the op in `Hooks::users`
  /// instead.
  uint32_t position = 0;

  mlir::Operation *getOp() const { return operand->getOwner(); }
  uint32_t getEnd() const { return offset + size; }
  bool isSource() const { return kind <= UseKind::CopyOut; }
  bool isCopy() const {
    return kind == UseKind::CopyOut || kind == UseKind::CopyIn;
  }
  bool isMarker() const { return kind >= UseKind::LifetimeStart; }
};

/// Debug information: a range of a piece holds a source variable, or part of
/// one.
struct Description {
  mlir::Operation *record;
  mlir::Attribute expression;
  uint32_t offset, size;
};

struct Piece {
  uint32_t offset, size;
  /// The type of the block arguments that carry the piece's value.
  mlir::Type type;
  /// The type of the load that replaces a copy from memory into this piece.
  mlir::Type copyType;
  bool staysInMemory = false;
  /// Whether any op or debug record uses its value.
  bool isRead = false;
  /// Whether `type` is that of an access, and not one made up for its size.
  bool isTyped = false;
  /// Whether its value cannot be converted to any other type.
  bool isOpaque = false;
  /// The piece's index in the list of slots that the promoter `fused` keeps.
  /// Other promoters do not set it.
  uint32_t slot = 0;
  llvm::SmallVector<Description, 0> descriptions;

  uint32_t getEnd() const { return offset + size; }
};

/// The overlap of a use with a piece.
struct PiecePart {
  const Piece *piece;
  /// `position` is where the overlap starts in the use's value, and `offset`
  /// where it starts in the piece.
  uint32_t position, offset, size;

  bool coversPiece() const { return size == piece->size; }
};

/// An op that uses an address as a value.
struct AddressUse {
  mlir::OpOperand *operand;
  Address address;
};

struct Allocation {
  Allocation();
  ~Allocation();

  /// Starts over for another allocation, and keeps the storage of the vectors.
  void reset(mlir::Operation *newAllocator, mlir::MemorySlot newSlot);

  /// The pieces that overlap a range.
  llvm::MutableArrayRef<Piece> getPieces(uint32_t offset, uint32_t end);

  /// Calls `visit` with each part of `use` that is promoted, in order.
  void forEachPart(const Use &use, auto visit) {
    for (const Piece &piece : getPieces(use.offset, use.getEnd())) {
      uint32_t begin = std::max(use.offset, piece.offset);
      uint32_t end = std::min(use.getEnd(), piece.getEnd());
      if (!piece.staysInMemory)
        visit(PiecePart{&piece, use.position + (begin - use.offset),
                        begin - piece.offset, end - begin});
    }
  }

  mlir::Operation *allocator = nullptr;
  /// Its address, and its declared type.
  mlir::MemorySlot slot;
  /// Null if no model of ours knows the type of its address.
  MemoryModel *model = nullptr;
  uint32_t size = 1;
  /// Whether it may be cut into several pieces.
  bool maySplit = false;
  /// Whether its allocator is of a dialect without a model, so that only MLIR's
  /// interfaces can remove it.
  bool isForeign = false;
  /// Whether its declared type must be the type of its one piece.
  bool keepsType = false;
  /// Whether some piece stays in memory.
  bool partlyStays = false;
  /// `needsLayout` is an op whose offset or size depends on a data layout that
  /// the module does not give. `ignoresType` is an op that accesses the
  /// allocation without following its declared type. The allocation cannot be
  /// promoted if both are set.
  mlir::Operation *needsLayout = nullptr, *ignoresType = nullptr;

  llvm::SmallVector<Use, 2> uses;
  /// Sorted by offset.
  llvm::SmallVector<Piece, 1> pieces;
  /// The views of its address, and other ops that are erased with it. An op
  /// comes after the views that it uses.
  llvm::SmallVector<mlir::Operation *, 2> discarded;
  /// The debug records which say that a source variable lives in the
  /// allocation.
  llvm::SmallVector<AddressUse, 0> variables;
  /// Stores of its address. They are erased if the slot that they write is
  /// promoted.
  llvm::SmallVector<AddressUse, 0> addressStores;
  /// Selects and branches that choose between its address and others.
  llvm::SmallVector<mlir::OpOperand *, 0> choices;
  /// Null unless an op of a dialect without a model uses or allocates it.
  std::unique_ptr<Hooks> hooks;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_ALLOCATION_H
