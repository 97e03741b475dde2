// Recognises the direct uses in the LLVM and memref dialects.

#include "src/promote/DirectUse.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;
using namespace slotbench;

DirectKind slotbench::getDirectKind(OperationName name) {
  TypeID id = name.getTypeID();
  if (id == TypeID::get<LLVM::LoadOp>() || id == TypeID::get<memref::LoadOp>())
    return DirectKind::Load;
  if (id == TypeID::get<LLVM::StoreOp>() ||
      id == TypeID::get<memref::StoreOp>())
    return DirectKind::Store;
  if (id == TypeID::get<LLVM::LifetimeStartOp>())
    return DirectKind::LifetimeStart;
  if (id == TypeID::get<LLVM::LifetimeEndOp>())
    return DirectKind::LifetimeEnd;
  return DirectKind::None;
}

template <typename Op>
static bool isVolatile(Operation *op) {
  auto access = dyn_cast<Op>(op);
  return access && access.getProperties().volatile_;
}

DirectKind slotbench::classifyUse(OpOperand &use, Type slotType) {
  Operation *op = use.getOwner();
  DirectKind kind = getDirectKind(op->getName());
  if (kind == DirectKind::Load &&
      (op->getResult(0).getType() != slotType || isVolatile<LLVM::LoadOp>(op)))
    return DirectKind::None;
  if (kind == DirectKind::Store && (op->getOperand(0) == use.get() ||
                                    op->getOperand(0).getType() != slotType ||
                                    isVolatile<LLVM::StoreOp>(op)))
    return DirectKind::None;
  return kind;
}

bool slotbench::isPlainAllocator(Operation *op) {
  return isa<LLVM::AllocaOp, memref::AllocaOp>(op);
}

bool slotbench::isDeclaration(Operation *op) {
  return isa<LLVM::DbgDeclareOp>(op);
}

/// The op's own builder would take twice as long, as it looks its name up by
/// spelling and goes through an OperationState.
void slotbench::describe(Operation *declaration, Value value,
                         OpBuilder &builder) {
  auto &declared = cast<LLVM::DbgDeclareOp>(declaration).getProperties();
  LLVM::DbgValueOp::Properties properties = {
      .locationExpr = declared.locationExpr, .varInfo = declared.varInfo};
  auto name = RegisteredOperationName::lookup(TypeID::get<LLVM::DbgValueOp>(),
                                              builder.getContext());
  builder.insert(Operation::create(declaration->getLoc(), *name, {}, value,
                                   declaration->getRawDictionaryAttrs(),
                                   &properties, {}, /*numRegions=*/0));
}
