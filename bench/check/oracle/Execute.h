// Runs compiled code in a child process, since a miscompiled program may crash,
// hang, exit, or write anywhere.

#ifndef SLOTBENCH_CHECK_ORACLE_EXECUTE_H
#define SLOTBENCH_CHECK_ORACLE_EXECUTE_H

#include "bench/check/oracle/Compile.h"

namespace slotbench {

/// Everything that can be observed of one run of a program.
struct Behaviour {
  /// What the program printed, with a line for the result of each call, and one
  /// for how the process ended if a call did not return.
  std::string transcript;
  /// How the program was killed, if it was. The transcript ends with this too.
  std::string death;
  double cpuSeconds = 0;
};

/// Calls the entry point, on several sets of arguments if it takes integers.
/// A `cpuSeconds` of zero is no limit.
llvm::Expected<Behaviour> execute(const Executable &executable,
                                  double cpuSeconds);

/// Quotes the first line at which the transcripts differ, if they do.
std::optional<std::string> describeChange(const Behaviour &before,
                                          const Behaviour &after);

/// Has the kernel kill this process after `seconds` of wall time if `which` is
/// ITIMER_REAL, or of CPU time if it is ITIMER_PROF.
void startTimer(int which, double seconds);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_ORACLE_EXECUTE_H
