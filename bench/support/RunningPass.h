// The name of the pass that a worker (a child process) is running, in memory
// shared with its parent, which can read the name even after a crash.

#ifndef SLOTBENCH_SUPPORT_RUNNINGPASS_H
#define SLOTBENCH_SUPPORT_RUNNINGPASS_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace slotbench {

class RunningPass {
public:
  RunningPass();
  RunningPass(const RunningPass &) = delete;
  RunningPass &operator=(const RunningPass &) = delete;
  ~RunningPass();

  /// Returns the path that the worker must pass to `attach`.
  std::string getPath() const;
  /// Returns the name that the worker announced last; empty if no pass ran.
  std::string read() const;

  /// The worker calls these two. `announce` does nothing before `attach`, and
  /// makes no system call, so it may be called while timing.
  static void attach(const std::string &path);
  static void announce(llvm::StringRef name);

private:
  int file;
};

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_RUNNINGPASS_H
