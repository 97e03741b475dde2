// A dialect from outside the project, as a plugin for mlir-opt. It has what no
// upstream dialect has, and uses only the library's public headers. Its ops are
// written in generic form, and its slots are `!toy.cell`s that hold an i32.
//
//   toy.cells    allocates a slot for each result
//   toy.var      allocates a slot that starts with the value of its operand
//   toy.pair     allocates two cells that only destructuring can tell apart
//   toy.half     gives the first or the `second` of those
//   toy.get      loads from its operand
//   toy.set      stores its first operand to its second
//   toy.set_low  does so to the lowest byte alone
//   toy.free     neither loads nor stores, and goes with its slot
//   toy.jump     goes to one of its successors, and passes no values
//   toy.graph    has a graph region
//   toy.twice    runs its region twice, and carries values as a loop does
//   toy.yield    ends that region
//
// On MLIR 23 and later, with nothing but MLIR's own interfaces:
//
//   toy.negated  is a view through which the value has the other sign
//   toy.thrice   runs its region three times

#include "tests/plugins/toy/RegionOps.h"
#include "tests/plugins/toy/SlotOps.h"

#include "mlir/IR/DialectImplementation.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"

using namespace mlir;

namespace toy {

struct ToyDialect : Dialect {
  explicit ToyDialect(MLIRContext *context)
      : Dialect(getDialectNamespace(), context, TypeID::get<ToyDialect>()) {
    context->loadDialect<arith::ArithDialect, ub::UBDialect>();
    addTypes<CellType>();
    addOperations<CellsOp, VarOp, GetOp, SetOp, SetLowOp, FreeOp, JumpOp,
                  PairOp, HalfOp, GraphOp, TwiceOp, YieldOp>();
#if LLVM_VERSION_MAJOR >= 23
    addOperations<NegatedOp, ThriceOp>();
#endif
    TwiceOp::attachInterface<TwiceModel>(*context);
    GraphOp::attachInterface<GraphModel>(*context);
  }
  static StringRef getDialectNamespace() { return "toy"; }

  Type parseType(DialectAsmParser &parser) const override {
    return parser.parseKeyword("cell") ? Type() : CellType::get(getContext());
  }
  void printType(Type, DialectAsmPrinter &printer) const override {
    printer << "cell";
  }
};

} // namespace toy

extern "C" LLVM_ATTRIBUTE_WEAK DialectPluginLibraryInfo
mlirGetDialectPluginInfo() {
  return {
      MLIR_PLUGIN_API_VERSION, "toy", LLVM_VERSION_STRING,
      [](DialectRegistry *registry) { registry->insert<toy::ToyDialect>(); }};
}
