// Runs a child process under limits. The child gets no shell and a process
// group of its own, and the whole group dies with this process, however that
// ends. Any number of threads may run children at once.

#ifndef SLOTBENCH_SUPPORT_PROCESS_H
#define SLOTBENCH_SUPPORT_PROCESS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace slotbench {

/// Bounds on one child. Zero means no bound.
struct Limits {
  double timeoutSeconds = 0;
  /// Resident memory, of the child and its descendants together.
  uint64_t memoryBytes = 0;
};

struct ProcessRequest {
  /// A program name without a slash is looked up in this process's PATH.
  std::vector<std::string> argv;
  /// Standard input.
  llvm::StringRef input;
  Limits limits;
  /// Asks the kernel not to randomise addresses. A container may refuse.
  bool fixedAddresses = false;
  /// A child that writes more to either stream is killed.
  size_t maxOutputBytes = size_t(64) << 20;
};

struct ProcessResult {
  enum Ending { Exited, Signalled, TimedOut, OutOfMemory, Flooded };

  Ending ending = Exited;
  /// The exit code, or the number of the signal.
  int code = 0;
  std::string output;
  std::string errors;
  uint64_t peakRssBytes = 0;
  /// For `OutOfMemory`: the child stayed within its own limit but was sent
  /// SIGKILL, as the kernel does when a machine or a container is out of
  /// memory.
  bool wasKilledByKernel = false;

  bool succeeded() const { return ending == Exited && code == 0; }
};

/// Waits for the child. Fails only if it could not be started.
llvm::Expected<ProcessResult> runProcess(const ProcessRequest &request);

class Process;

/// A child that gives a series of answers. If it dies, only the awaited answer
/// is lost, and the next `await` starts a new child. The child is killed with
/// this object, or when the thread that started it ends.
class RestartingProcess {
public:
  /// Describes a child for the answers that are still missing. It may fill its
  /// argument with the child's whole standard input.
  using MakeRequest =
      std::function<llvm::Expected<ProcessRequest>(std::string &input)>;

  explicit RestartingProcess(MakeRequest makeRequest);
  ~RestartingProcess();

  /// Starts a child if none runs, and sends it `question`, if there is one.
  /// Then passes what the child has written to `takeAnswer`, which may remove
  /// what it uses, until that returns true or the child is dead. The time limit
  /// applies to each call. Fails only if a child could not be started.
  llvm::Error await(llvm::function_ref<bool(ProcessResult &)> takeAnswer,
                    llvm::StringRef question = "");
  /// False before the first `await`, and after one that got no answer.
  bool isRunning() const { return child != nullptr; }
  /// How the last child died.
  ProcessResult &getDeath() { return death; }

private:
  MakeRequest makeRequest;
  std::string input;
  std::unique_ptr<Process> child;
  ProcessResult death;
};

/// Describes how a child ended, with the first lines of its standard error: for
/// example "was killed by signal 11 (Segmentation fault)".
std::string describeEnding(const ProcessResult &result, const Limits &limits);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_PROCESS_H
