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
  /// The label that the program gave when it asked for this profile, if it did.
  std::string label;
  /// Whether the profile was written because the process ended.
  bool isAtExit = false;
  uint64_t instructions = 0;
  /// A function with no symbol has a name such as "libMLIR.so+0x12f0".
  std::map<std::string, ProfiledFunction> functions;

  /// Returns the functions that ran the most instructions, with their counts.
  std::map<std::string, uint64_t> heaviestFunctions() const;
};

/// Puts Valgrind with Callgrind's `options` before the program, and widens the
/// limits by what that costs. The profile goes to standard error.
void runUnderCallgrind(ProcessRequest &request,
                       llvm::ArrayRef<std::string> options);

/// Cuts the first profile, if there is one, out of `errors`. Each process of
/// a program that forks writes its own.
std::optional<Profile> takeProfile(std::string &errors);

/// Like `describeEnding`, but first removes the profiles from standard error.
std::string describeEndingUnderCallgrind(ProcessResult &result,
                                         const Limits &limits);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_CALLGRIND_H
