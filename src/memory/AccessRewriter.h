// Removes the uses of allocations that are known to be promotable. It cannot
// fail. A piece is a range of an allocation that becomes one SSA value. A part
// is the overlap of an access with a piece.
//
// The caller decides what each piece holds at each access. It rewrites every
// access after those that dominate it, so a load that feeds a store has been
// replaced by the time the store is looked at. For one access it calls `begin`,
// then `read` for each part of the source, `write` for each part of the target,
// and `end`. Once the block arguments exist, it calls `announce` for each new
// one, and then `removeUsers`, `finish` and `removeAllocator`.

#ifndef SLOTBENCH_MEMORY_ACCESSREWRITER_H
#define SLOTBENCH_MEMORY_ACCESSREWRITER_H

#include "src/memory/HookRewriter.h"

namespace slotbench {

class AccessRewriter {
public:
  AccessRewriter(Editor &editor, Dialects &dialects)
      : editor(editor), dialects(dialects), hooks(editor, dialects) {}

  /// Returns the undefined value of `type` that a slot holds before any write.
  /// `allocator` must be an op that src/dialects/ describes.
  mlir::Value getUndefined(mlir::Operation *allocator, mlir::Type type);
  mlir::Value getUndefined(Allocation &allocation, mlir::Type type);

  /// Returns `content` as a value of the type of `piece`. Any conversion is
  /// built at the insertion point.
  mlir::Value getValue(Allocation &allocation, const Piece &piece,
                       Content content);

  /// Starts to rewrite `access`, which moves `size` bytes or elements in all.
  void begin(mlir::Operation *access, UseKind kind, uint32_t size);
  void read(Allocation &allocation, const PiecePart &part, Content content);
  /// Writes the current op's data to `part`, and returns what the piece holds
  /// afterwards. `before` is what it held, and matters only if `part` does not
  /// cover the whole piece.
  Content write(Allocation &allocation, const PiecePart &part, Content before);
  void end(Allocation &allocation);

  /// Rewrites an access through MLIR's interfaces, in place of `begin`, `read`,
  /// `write` and `end`. Returns the stored value if the access is a store and
  /// `isReachable` is set, and otherwise null.
  mlir::Value rewriteHooked(Allocation &allocation, const Use &use,
                            Content before, bool isReachable);

  void announce(Allocation &allocation, const Piece &piece,
                mlir::BlockArgument argument);

  /// Erases the lifetime markers and debug records of `allocation`, and the ops
  /// that derive addresses from it.
  void removeUsers(Allocation &allocation);

  /// Erases `address`. A debug record may still use it as the value of a
  /// pointer variable, and gets an undefined value instead.
  void eraseWithUses(mlir::Operation *address);

  /// Erases the conversions and undefined values that nothing has used.
  void finish();

  /// Erases the allocator. If it has other slots, `allocation.allocator`
  /// becomes the op that now allocates them, and otherwise null.
  void removeAllocator(Allocation &allocation);

private:
  /// A range of the moved data that is read from a promoted piece.
  struct Source : Fragment {
    /// The type in which to store the range, if it is a whole piece.
    mlir::Type type;
  };

  Fragments gather(Allocation &allocation, const PiecePart &part);
  void describe(Allocation &allocation, const Piece &piece, Content content,
                mlir::Location location);
  void transferRange(Allocation &allocation, uint32_t begin, uint32_t end);

  Editor &editor;
  Dialects &dialects;
  HookRewriter hooks;
  llvm::DenseMap<std::tuple<mlir::Block *, mlir::Type, mlir::Type>, mlir::Value>
      undefinedValues;

  // The state of the access that is being rewritten, from `begin` to `end`.
  mlir::Operation *op = nullptr;
  UseKind kind = UseKind::Load;
  uint32_t size = 0;
  /// Set if a user of the target slot asks, through `requiresReplacedValues`,
  /// to see the values written to it. The current op is then added to
  /// `observedBy->removed`, and erased later.
  Hooks *observedBy = nullptr;
  llvm::SmallVector<Source> sources;
  /// The ranges of the data that went to promoted pieces, in order.
  llvm::SmallVector<std::pair<uint32_t, uint32_t>> written;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_ACCESSREWRITER_H
