// Declares what each file in this folder defines, and what they share.

#ifndef SLOTBENCH_DIALECTS_DIALECTS_H
#define SLOTBENCH_DIALECTS_DIALECTS_H

#include "src/memory/DialectModel.h"

namespace slotbench {

#define SLOTBENCH_DIALECT(NAME, CREATE) std::unique_ptr<DialectModel> CREATE();
#define SLOTBENCH_REGION_MODELS(REGISTER)                                      \
  void REGISTER(mlir::DialectRegistry &registry);
#include "src/dialects/Dialects.def"

/// The address space that GPU targets give to the memory of a workgroup.
constexpr unsigned kWorkgroupSpace = 3;
constexpr const char *kSharedMemory =
    "it is in memory that other threads share";

template <typename... Ops>
bool isAnyOf(mlir::TypeID op) {
  return ((op == mlir::TypeID::get<Ops>()) || ...);
}

} // namespace slotbench

#endif // SLOTBENCH_DIALECTS_DIALECTS_H
