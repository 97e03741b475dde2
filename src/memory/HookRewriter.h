// Calls the methods of MLIR's memory-slot interfaces (the hooks) that change
// IR, in the order that they expect. A value that a hook returns may be
// replaced before we pass it to another, so we keep it as the operand of a
// temporary op.

#ifndef SLOTBENCH_MEMORY_HOOKREWRITER_H
#define SLOTBENCH_MEMORY_HOOKREWRITER_H

#include "src/memory/Hooks.h"

namespace slotbench {

class HookRewriter {
public:
  HookRewriter(Editor &editor, Dialects &dialects)
      : editor(editor), dialects(dialects) {}

  /// Returns the default value that the allocator's interface gives for the
  /// slot.
  mlir::Value getDefault(Allocation &allocation);

  /// Rewrites the access `user`, before which the slot holds `before`. Returns
  /// the stored value if the access is a store and `isReachable` is set, and
  /// otherwise null.
  mlir::Value rewriteAccess(Allocation &allocation, HookedUser &user,
                            mlir::Value before, bool isReachable);

  /// Records that `op` writes `value`, for the users that ask to see each
  /// write.
  void noteWrite(Hooks &hooks, mlir::Operation *op, mlir::Value value);

  /// Rewrites the users that neither load nor store, and erases every op whose
  /// hook asked to be deleted.
  void removeUsers(Allocation &allocation);

  /// Calls the allocator's `handlePromotionComplete`, once its slot has no uses
  /// left.
  void complete(Allocation &allocation);

private:
  void showWrites(Hooks &hooks);

  Editor &editor;
  Dialects &dialects;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_HOOKREWRITER_H
