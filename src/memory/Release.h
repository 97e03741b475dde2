// All that differs between the releases of MLIR that the library builds with.
// Release 23 added interfaces for views of a slot and for region ops. Before
// it, no op implements them, so the functions that need one are never called.

#ifndef SLOTBENCH_MEMORY_RELEASE_H
#define SLOTBENCH_MEMORY_RELEASE_H

#include "mlir/Interfaces/MemorySlotInterfaces.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Config/llvm-config.h"

namespace slotbench::release {

using RegionValues = llvm::SmallMapVector<mlir::Region *, mlir::Value, 2>;

#if LLVM_VERSION_MAJOR >= 23

using Aliaser = mlir::PromotableAliaserInterface;
using RegionHooks = mlir::PromotableRegionOpInterface;

template <typename Interface>
Interface getInterface(mlir::Operation *op) {
  return llvm::dyn_cast<Interface>(op);
}

/// Whether MLIR's mem2reg calls `visitReplacedValues` before
/// `removeBlockingUses`, and has `getStored` build its value before the storing
/// op. Interface implementations rely on that order, so we follow it.
constexpr bool kVisitsBeforeRemoving = true;

inline mlir::PropertyRef noProperties() { return {}; }
inline const char *getProperties(mlir::Operation *op) {
  return static_cast<const char *>(op->getRawPropertiesStorageUnsafe());
}

#else

struct AbsentInterface {
  explicit operator bool() const { return false; }
};
struct Aliaser : AbsentInterface {
  void getPromotableSlotAliases(auto &&...) {}
  mlir::Value projectSlotValueToAliasValue(auto &&...) { return {}; }
  mlir::Value projectAliasValueToSlotValue(auto &&...) { return {}; }
};
struct RegionHooks : AbsentInterface {
  bool isRegionPromotable(auto &&...) { return false; }
  void setupPromotion(auto &&...) {}
  mlir::Value finalizePromotion(auto &&...) { return {}; }
};

template <typename Interface>
Interface getInterface(mlir::Operation *) {
  return {};
}

constexpr bool kVisitsBeforeRemoving = false;

inline mlir::OpaqueProperties noProperties() { return nullptr; }
inline const char *getProperties(mlir::Operation *op) {
  return op->getPropertiesStorageUnsafe().as<const char *>();
}

#endif

} // namespace slotbench::release

#endif // SLOTBENCH_MEMORY_RELEASE_H
