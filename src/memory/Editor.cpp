// Creates ops, and keeps track of the temporary ones.

#include "src/memory/Editor.h"

#include "mlir/IR/BuiltinOps.h"

using namespace mlir;
using namespace slotbench;

Operation *Editor::create(TypeID id, Location location, TypeRange results,
                          ValueRange operands) {
  if (!noAttributes)
    noAttributes = builder.getDictionaryAttr({});
  std::optional<RegisteredOperationName> &name = names[id];
  if (!name)
    name = RegisteredOperationName::lookup(id, builder.getContext());
  return builder.insert(Operation::create(location, *name, results, operands,
                                          noAttributes, release::noProperties(),
                                          {}, /*numRegions=*/0));
}

/// An op in `helpers` is used only by ops created after it, so one backward
/// pass erases all the unused ones.
void Editor::eraseUnusedHelpers() {
  while (!helpers.empty())
    if (Operation *op = helpers.pop_back_val(); op->use_empty())
      erase(op);
}

Operation *Editor::createPlaceholder(Location location, Type type) {
  return create<UnrealizedConversionCastOp>(location, type, {});
}

Operation *Editor::hold(Value value) {
  return create<UnrealizedConversionCastOp>(value.getLoc(), value.getType(),
                                            value);
}

Value Editor::release(Operation *holder) {
  Value value = holder->getOperand(0);
  erase(holder);
  return value;
}

void Editor::notifyErased(Operation *op) {
  if (auto *listener =
          dyn_cast_if_present<RewriterBase::Listener>(builder.getListener()))
    listener->notifyOperationErased(op);
}
