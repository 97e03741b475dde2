// Finds the model of a dialect, which describes its ops to the promoters, and
// caches what the model says of each op name.

#include "src/memory/DialectModel.h"

#include "mlir/Interfaces/ControlFlowInterfaces.h"

using namespace mlir;
using namespace slotbench;

DialectModel *Dialects::getModel(StringRef dialect) {
  for (auto &[name, model] : models)
    if (name == dialect)
      return model.get();
  return models.emplace_back(dialect, createDialectModel(dialect)).second.get();
}

LLVM_ATTRIBUTE_NOINLINE uint32_t Dialects::addClass(OperationName name) {
  OpClass opClass;
  if (name.isRegistered()) {
    if (DialectModel *model = getModel(name.getDialect()->getNamespace())) {
      opClass = model->classify(name.getTypeID());
      opClass.dialect = model;
    }
  }
  opClass.isBranch = name.hasInterface<BranchOpInterface>();
  if (opClass.kind == OpKind::None) {
    if (name.hasInterface<PromotableMemOpInterface>())
      opClass.kind = OpKind::OtherAccess;
    opClass.isForeignAllocator =
        name.hasInterface<PromotableAllocationOpInterface>() ||
        name.hasInterface<DestructurableAllocationOpInterface>();
  }
  indices.insert(name.getAsOpaquePointer(), classes.size(),
                 [&](uint32_t at) { return classes[at].first; });
  classes.emplace_back(name.getAsOpaquePointer(), opClass);
  return classes.size() - 1;
}

MemoryModel *Dialects::getMemoryModel(Value address) {
  // The memref type belongs to the builtin dialect, but the model of the memref
  // dialect describes it.
  Type type = address.getType();
  DialectModel *model = getModel(
      isa<BaseMemRefType>(type) ? "memref" : type.getDialect().getNamespace());
  return model ? model->getMemoryModel(address) : nullptr;
}

void Dialects::setInsertionPointToTop(OpBuilder &builder, Block *block) {
  builder.setInsertionPointToStart(block);
  if (block->empty())
    return;
  Operation *first = &block->front();
  if (DialectModel *model = classOf(first).dialect)
    if (model->staysFirst(first))
      builder.setInsertionPointAfter(first);
}
