// Counting a process's instructions with Callgrind.

#ifndef SLOTBENCH_MEASURE_CALLGRIND_H
#define SLOTBENCH_MEASURE_CALLGRIND_H

#include "bench/support/Process.h"

#include <map>

namespace slotbench {

struct Profile {
  uint64_t instructions = 0;
  /// The functions that ran the most, without their callees.
  std::map<std::string, uint64_t> functions;
};

/// Puts Valgrind with Callgrind's `options` before the program, and widens the
/// limits by what that costs. The profile goes to standard error.
void runUnderCallgrind(ProcessRequest &request,
                       llvm::ArrayRef<std::string> options);

/// Cuts the first profile, if there is one, out of `errors`. Each process of
/// a program that forks writes its own.
std::optional<Profile> takeProfile(std::string &errors);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_CALLGRIND_H
