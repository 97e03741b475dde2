// Removes the uses of allocations that are known to be promotable. It cannot
// fail.
//
// A variant decides what each piece holds at each access. It rewrites every
// access after those that dominate it, so a load that feeds a store has been
// replaced by the time the store is looked at. For one access it calls `begin`,
// then `read` for each part of the source, `write` for each part of the target,
// and `end`. Once the merges exist, it calls `announce` for each new block
// argument, `removeUsers`, `finish`, and `removeAllocator`.

#ifndef SLOTBENCH_MEMORY_ACCESSREWRITER_H
#define SLOTBENCH_MEMORY_ACCESSREWRITER_H

#include "src/memory/HookRewriter.h"

namespace slotbench {

class AccessRewriter {
public:
  AccessRewriter(Editor &editor, Dialects &dialects)
      : editor(editor), dialects(dialects), hooks(editor, dialects) {}

  /// What a slot of `type` from a modelled `allocator` holds before any write.
  mlir::Value getUndefined(mlir::Operation *allocator, mlir::Type type);
  mlir::Value getUndefined(Allocation &allocation, mlir::Type type);

  /// `content` as a value of the type of `piece`, built at the insertion point.
  mlir::Value getValue(Allocation &allocation, const Piece &piece,
                       Content content);

  /// `use` is one of the op's uses. A copy has `size` units in all.
  void begin(const Use &use, uint32_t size);
  void read(Allocation &allocation, const Part &part, Content content);
  /// Returns what the piece holds afterwards. `before` matters only if `part`
  /// does not cover it.
  Content write(Allocation &allocation, const Part &part, Content before);
  void end(Allocation &allocation);

  /// Takes the place of the four calls above, for a hooked use. Returns what it
  /// stores if `isReachable`.
  mlir::Value rewriteHooked(Allocation &allocation, const Use &use,
                            Content before, bool isReachable);

  void announce(Allocation &allocation, const Piece &piece,
                mlir::BlockArgument argument);

  /// Erases the views, markers and debug records of `allocation`.
  void removeUsers(Allocation &allocation);

  /// Erases the conversions and undefined values that nothing has used.
  void finish();

  /// Leaves in `allocation.allocator` the op with its other slots, or null.
  void removeAllocator(Allocation &allocation);

private:
  /// A range of the data that comes from a promoted piece.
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

  // The access at hand.
  mlir::Operation *op = nullptr;
  UseKind kind = UseKind::Load;
  uint32_t size = 0;
  /// The hooks that wait to show the op to their observers.
  Hooks *observedBy = nullptr;
  llvm::SmallVector<Source> sources;
  /// The ranges of the data that went to promoted pieces, in order.
  llvm::SmallVector<std::pair<uint32_t, uint32_t>> written;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_ACCESSREWRITER_H
