// Copies of binaries without their debug info, for Valgrind. Counting needs
// only symbols, and Valgrind 3.19 gives up on the DWARF 5 that Clang writes.

#ifndef SLOTBENCH_MEASURE_STRIPPEDCOPIES_H
#define SLOTBENCH_MEASURE_STRIPPEDCOPIES_H

#include <string>
#include <vector>

namespace slotbench {

/// Replaces each word of `command` that names a program or a plugin with debug
/// info by a copy. Returns the LD_LIBRARY_PATH under which the command loads
/// such copies of its shared libraries, or nothing if it needs none.
std::string useStrippedCopies(std::vector<std::string> &command);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_STRIPPEDCOPIES_H
