// Calls the hooks that change IR, in an order in which each finds what it
// needs. Values that hooks give us may be replaced before we hand them back, so
// we keep them as operands of holder ops.

#ifndef SLOTBENCH_MEMORY_HOOKREWRITER_H
#define SLOTBENCH_MEMORY_HOOKREWRITER_H

#include "src/memory/Hooks.h"

namespace slotbench {

class HookRewriter {
public:
  HookRewriter(Editor &editor, Dialects &dialects)
      : editor(editor), dialects(dialects) {}

  /// What the slot of a foreign allocator holds before any write.
  mlir::Value getDefault(Allocation &allocation);

  /// Rewrites an access, and returns what it stores if `isReachable`.
  mlir::Value rewriteAccess(Allocation &allocation, HookedUser &user,
                            mlir::Value before, bool isReachable);

  /// Keeps `op`, which writes `value`, for the observers of the slot.
  void noteWrite(Hooks &hooks, mlir::Operation *op, mlir::Value value);

  /// Rewrites the users that are no accesses, and erases all that asked for it.
  void removeUsers(Allocation &allocation);

  /// Tells a foreign allocator that its slot has no uses left.
  void complete(Allocation &allocation);

private:
  void showWrites(Hooks &hooks);

  Editor &editor;
  Dialects &dialects;
};

} // namespace slotbench

#endif // SLOTBENCH_MEMORY_HOOKREWRITER_H
