// Gets the IR of a workload at one size, from a built-in generator, a file, a
// Jinja template or a user's generator program. Thread-safe.

#ifndef SLOTBENCH_MEASURE_SOURCE_H
#define SLOTBENCH_MEASURE_SOURCE_H

#include "bench/plan/Plan.h"

namespace slotbench {

/// Returns the IR, without a byte-order mark. A file ignores `size`. `limits`
/// apply to a generator, and to the rendering of a template. An error names the
/// workload, the size and the cause.
llvm::Expected<std::string> readSource(const Workload &workload, uint64_t size,
                                       const Limits &limits = Plan().limits);

/// Returns the IR at each of `sizes`. A template starts Python once for all.
llvm::Expected<std::vector<std::string>>
readSources(const Workload &workload, llvm::ArrayRef<uint64_t> sizes,
            const Limits &limits);

/// "FILE" or "TEMPLATE at size 64", to begin a message with.
std::string describeSource(const Workload &workload, uint64_t size);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_SOURCE_H
