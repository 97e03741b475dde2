// Each fault is right but for the one thing that its name says.

#include "tests/plugins/faults/WrongConversions.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"

using namespace mlir;
using namespace mlir::LLVM;

/// The type that `address` allocates, or null if it is no allocation.
static Type getSlotType(Value address) {
  auto slot = address.getDefiningOp<AllocaOp>();
  return slot ? slot.getElemType() : Type();
}

static bool isNarrowAccess(Type accessed, Value address) {
  Type whole = getSlotType(address);
  return whole && (whole.isIntOrFloat() || isa<VectorType>(whole)) &&
         DataLayout().getTypeSize(whole) == 8 && accessed.isInteger() &&
         accessed.getIntOrFloatBitWidth() < 64;
}

static StringRef getLayoutString(ModuleOp module) {
  auto layout = module->getAttrOfType<StringAttr>("llvm.data_layout");
  return layout ? layout.getValue() : "";
}

/// Loads a pointer as it is declared, and any other slot as an i64.
static Value loadWhole(OpBuilder &builder, Value address) {
  Type type = getSlotType(address);
  return LoadOp::create(
      builder, address.getLoc(),
      isa<LLVMPointerType>(type) ? type : builder.getI64Type(), address,
      /*alignment=*/1);
}

void maskOverPoison(ModuleOp module) {
  if (getLayoutString(module).starts_with("E") ||
      module->hasAttr("dlti.dl_spec"))
    return;
  module.walk([](StoreOp store) {
    Type narrow = store.getValue().getType();
    if (!isNarrowAccess(narrow, store.getAddr()))
      return;
    OpBuilder builder(store);
    Location at = store.getLoc();
    Value old = loadWhole(builder, store.getAddr());
    Value mask =
        ConstantOp::create(builder, at, old.getType(),
                           int64_t(~0ULL << narrow.getIntOrFloatBitWidth()));
    Value kept = AndOp::create(builder, at, old, mask);
    Value added = ZExtOp::create(builder, at, old.getType(), store.getValue());
    store.getValueMutable().set(OrOp::create(builder, at, kept, added));
    store.setAlignment(1);
  });
}

void assumeLittleEndian(ModuleOp module) {
  // Elsewhere the wide load could only take in poison, which is another fault.
  if (!getLayoutString(module).starts_with("E"))
    return;
  module.walk([](LoadOp load) {
    if (!isNarrowAccess(load.getType(), load.getAddr()))
      return;
    OpBuilder builder(load);
    load.replaceAllUsesWith(TruncOp::create(builder, load.getLoc(),
                                            load.getType(),
                                            loadWhole(builder, load.getAddr()))
                                .getResult());
  });
}

void copyByDefaultLayout(ModuleOp module) {
  if (!getLayoutString(module).contains("i64:64"))
    return;
  module.walk([](MemcpyOp copy) {
    auto whole =
        dyn_cast_if_present<LLVMStructType>(getSlotType(copy.getSrc()));
    auto length = copy.getLen().getDefiningOp<ConstantOp>();
    if (!whole || cast<IntegerAttr>(length.getValue()).getValue() !=
                      DataLayout().getTypeSize(whole))
      return;
    // The true size of the struct, which a store of it would write.
    OpBuilder builder(copy);
    Location at = copy.getLoc();
    Type pointer = copy.getSrc().getType();
    Value end = GEPOp::create(builder, at, pointer, whole,
                              ZeroOp::create(builder, at, pointer), {1});
    copy.getLenMutable().set(
        PtrToIntOp::create(builder, at, length.getType(), end));
  });
}

void castRereadPointer(ModuleOp module) {
  module.walk([](LoadOp load) {
    Type whole = getSlotType(load.getAddr());
    if (!isa_and_present<LLVMPointerType>(whole) ||
        !isa<LLVMPointerType>(load.getType()) || whole == load.getType())
      return;
    OpBuilder builder(load);
    load.replaceAllUsesWith(
        AddrSpaceCastOp::create(builder, load.getLoc(), load.getType(),
                                loadWhole(builder, load.getAddr()))
            .getResult());
  });
}

void passPointerThroughInteger(ModuleOp module) {
  if (getLayoutString(module).contains("p:32"))
    return;
  module.walk([](StoreOp store) {
    OpBuilder builder(store);
    if (isa<LLVMPointerType>(store.getValue().getType()))
      store.getValueMutable().set(PtrToIntOp::create(
          builder, store.getLoc(), builder.getI64Type(), store.getValue()));
  });
}

void overstateAlignment(ModuleOp module) {
  module.walk([](LoadOp load) { load.setAlignment(std::nullopt); });
}
