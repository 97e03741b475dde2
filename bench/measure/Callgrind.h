// Counting a process's instructions with Callgrind.

#ifndef SLOTBENCH_MEASURE_CALLGRIND_H
#define SLOTBENCH_MEASURE_CALLGRIND_H

#include "bench/support/Process.h"

#include <map>

namespace slotbench {

struct ProfiledCall {
  uint64_t count = 0;
  uint64_t instructions = 0; ///< Of the callee, and of all that it calls.
};

struct ProfiledFunction {
  std::string object;        ///< The file name of its program or library.
  uint64_t instructions = 0; ///< Without its callees.
  std::map<std::string, ProfiledCall> calls;
};

struct Profile {
  /// What the program called the profile, if it asked for it.
  std::string label;
  /// Whether the end of the process caused it.
  bool isAtExit = false;
  uint64_t instructions = 0;
  /// A function with no symbol has a name such as "libMLIR.so+0x12f0".
  std::map<std::string, ProfiledFunction> functions;

  /// The functions that ran the most, as a row of results holds them.
  std::map<std::string, uint64_t> heaviestFunctions() const;
};

/// Puts Valgrind with Callgrind's `options` before the program, and widens the
/// limits by what that costs. The profile goes to standard error.
void runUnderCallgrind(ProcessRequest &request,
                       llvm::ArrayRef<std::string> options);

/// Cuts the first profile, if there is one, out of `errors`. Each process of
/// a program that forks writes its own.
std::optional<Profile> takeProfile(std::string &errors);

/// As `describeEnding`, without the profiles, which it takes out of `result`.
std::string describeEndingUnderCallgrind(ProcessResult &result,
                                         const Limits &limits);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_CALLGRIND_H
