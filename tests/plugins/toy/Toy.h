// The type of the toy dialect, and the base of its ops.

#ifndef SLOTBENCH_TESTS_PLUGINS_TOY_TOY_H
#define SLOTBENCH_TESTS_PLUGINS_TOY_TOY_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Interfaces/MemorySlotInterfaces.h"
#include "slotbench/RegionModel.h"

namespace toy {

// Both, to show that their names do not clash.
using namespace mlir;
using namespace slotbench;

struct CellType : Type::TypeBase<CellType, Type, TypeStorage> {
  using Base::Base;
  static constexpr StringLiteral name = "toy.cell";
};

template <typename Self, template <typename> class... Traits>
struct ToyOp : Op<Self, Traits...> {
  using Op<Self, Traits...>::Op;
  static ArrayRef<StringRef> getAttributeNames() { return {}; }
};

} // namespace toy

#endif // SLOTBENCH_TESTS_PLUGINS_TOY_TOY_H
