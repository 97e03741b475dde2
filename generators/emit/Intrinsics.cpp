// Writes calls that take an address, lifetime markers, memory intrinsics and
// debug declarations.

#include "generators/emit/Intrinsics.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace slotbench::gen {

void defineFetchAndAdd(Emitter &emitter, StringRef name, int32_t step) {
  Value address = emitter.openFunction(name, emitter.addressType()).front();
  Slot slot{address.id, i32};
  Value old = emitter.load(slot);
  emitter.store(emitter.binary(ops::add, old, emitter.constant(step)), slot);
  emitter.returnValue(old);
  emitter.closeRegion();
}

void defineEscape(Emitter &emitter) {
  defineFetchAndAdd(emitter, "touch", 40503);
}

Value emitEscape(Emitter &emitter, Slot slot) {
  return emitter.call("touch", emitter.addressOf(slot));
}

void emitLifetimeMarker(Emitter &emitter, StringRef marker, Value address) {
  emitter.line("llvm.intr.lifetime.", marker, ' ', address, " : ",
               address.type);
}

void emitLifetimeStart(Emitter &emitter, Slot slot) {
  emitLifetimeMarker(emitter, "start", emitter.addressOf(slot));
}

void emitLifetimeEnd(Emitter &emitter, Slot slot) {
  emitLifetimeMarker(emitter, "end", emitter.addressOf(slot));
}

void emitMemset(Emitter &emitter, Slot target, Value byte, unsigned size) {
  emitter.line("\"llvm.intr.memset\"(", target, ", ", byte, ", ",
               emitter.constant(size, i64),
               ") <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()");
}

void emitCopy(Emitter &emitter, StringRef intrinsic, Slot target, Slot source,
              unsigned size, unsigned alignment) {
  std::string promise;
  if (alignment != 0)
    promise =
        formatv("arg_attrs = [{{llvm.align = {0}}, {{llvm.align = {0}}, {{}], ",
                alignment);
  emitter.line("\"llvm.intr.", intrinsic, "\"(", target, ", ", source, ", ",
               emitter.constant(size, i64), ") <{", promise,
               "isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()");
}

Slot emitView(Emitter &emitter, Slot slot, unsigned offset, Type type) {
  Value view = emitter.op(pointerType, "llvm.getelementptr ", slot, '[', offset,
                          "] : (!llvm.ptr) -> !llvm.ptr, i8");
  return {view.id, type};
}

Value emitAddressSpaceCast(Emitter &emitter, Value pointer, Type type) {
  return emitter.cast({"llvm.addrspacecast"}, pointer, type);
}

static constexpr StringLiteral kDebugLocation =
    R"( loc(fused<#scope>["generated.c":1:1]))";

StringRef defineDebugScope(Emitter &emitter) {
  emitter.line(R"(#file = #llvm.di_file<"generated.c" in "/">)");
  emitter.line("#unit = #llvm.di_compile_unit<id = distinct[0]<>, "
               "sourceLanguage = DW_LANG_C99, file = #file, "
               "isOptimized = false, emissionKind = Full>");
  emitter.line("#int = #llvm.di_basic_type<tag = DW_TAG_base_type, "
               "name = \"int\", sizeInBits = 32, encoding = DW_ATE_signed>");
  emitter.line("#scope = #llvm.di_subprogram<id = distinct[1]<>, "
               "compileUnit = #unit, scope = #file, name = \"",
               kChecksumFunction,
               "\", file = #file, subprogramFlags = Definition, "
               "type = #llvm.di_subroutine_type<types = #int, #int, #int>>");
  return kDebugLocation;
}

void emitDebugDeclare(Emitter &emitter, Slot slot) {
  emitter.line("llvm.intr.dbg.declare #llvm.di_local_variable<scope = #scope, "
               "name = \"v",
               slot.id, "\", file = #file, type = #int> = ", slot,
               " : !llvm.ptr");
}

void emitDebugDeclare(Emitter &emitter, Value address, unsigned size) {
  emitter.line("llvm.intr.dbg.declare #llvm.di_local_variable<scope = #scope, "
               "name = \"v",
               address.id,
               "\", file = #file, type = #llvm.di_composite_type<tag = "
               "DW_TAG_structure_type, sizeInBits = ",
               8 * size, ">> = ", address, " : ", address.type, kDebugLocation);
}

} // namespace slotbench::gen
