// Removes the uses of allocations that are known to be promotable. It cannot
// fail. Allocation.h defines pieces and parts.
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
  /// `allocator` must be of a dialect with a model.
  mlir::Value getUndefined(mlir::Operation *allocator, mlir::Type type);
  mlir::Value getUndefined(Allocation &allocation, mlir::Type type);

  /// Returns `content` as a value of the type of `piece`. Any conversion is
  /// built at the insertion point.
  mlir::Value getValue(Allocation &allocation, const Piece &piece,
                       Content content);

  /// Starts to rewrite the op of `use`. If that is a copy, it moves `size`
  /// bytes or elements in all.
  void begin(const Use &use, uint32_t size);
  void read(Allocation &allocation, const Part &part, Content content);
  /// Returns what the piece holds afterwards. `before` matters only if `part`
  /// does not cover it.
  Content write(Allocation &allocation, const Part &part, Content before);
  void end(Allocation &allocation);

  /// Rewrites an access through MLIR's interfaces, in place of the four calls
  /// above. Returns the value that it stores, if it stores one and
  /// `isReachable`.
  mlir::Value rewriteHooked(Allocation &allocation, const Use &use,
                            Content before, bool isReachable);

  void announce(Allocation &allocation, const Piece &piece,
                mlir::BlockArgument argument);

  /// Erases the views, markers and debug records of `allocation`.
  void removeUsers(Allocation &allocation);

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

  Fragments gather(Allocation &allocation, const Part &part);
  void describe(Allocation &allocation, const Piece &piece, Content content,
                mlir::Location location);
  void transferRange(Allocation &allocation, uint32_t begin, uint32_t end);
  void eraseWithUses(mlir::Operation *address);

  Editor &editor;
  Dialects &dialects;
  HookRewriter hooks;
  llvm::DenseMap<std::tuple<mlir::Block *, mlir::Type, mlir::Type>, mlir::Value>
      undefinedValues;

  // The state of the access that is being rewritten, from `begin` to `end`.
  mlir::Operation *op = nullptr;
  UseKind kind = UseKind::Load;
  uint32_t size = 0;
  /// Set if some op wants to be shown the writes to the target. The current op
  /// is then added to `removed` there, and erased later.
  Hooks *observedBy = nullptr;
  llvm::SmallVector<Source> sources;
  /// The ranges of the data that went to promoted pieces, in order.
  llvm::SmallVector<std::pair<uint32_t, uint32_t>> written;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_ACCESSREWRITER_H
