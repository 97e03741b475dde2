// The memory and the cores that this process may use: the machine's, or less if
// a container's control group (cgroup) sets limits.

#ifndef SLOTBENCH_SUPPORT_RESOURCES_H
#define SLOTBENCH_SUPPORT_RESOURCES_H

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace slotbench {

uint64_t usableMemoryBytes();
/// A CPU quota counts in whole cores, rounded down. The result is at least one.
unsigned usableCores();

/// A field holds the largest value of its type where there is no limit.
struct CgroupLimits {
  uint64_t memoryBytes = UINT64_MAX;
  uint64_t cores = UINT64_MAX;
};

/// The tightest limits of this process's cgroups and their ancestors, in
/// version 1 or 2. `root` is put before each path that is read.
CgroupLimits readCgroupLimits(llvm::StringRef root = "");

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_RESOURCES_H
