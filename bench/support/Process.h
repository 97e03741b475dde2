// Runs a child process under limits. The child gets no shell and a process
// group of its own, and the whole group dies with this process, however that
// ends. Any number of threads may run children at once.

#ifndef SLOTBENCH_SUPPORT_PROCESS_H
#define SLOTBENCH_SUPPORT_PROCESS_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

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
  /// For `OutOfMemory`: it stayed within its own limit, and was sent SIGKILL,
  /// as the kernel does when a machine or a container runs out of memory.
  bool wasKilledByKernel = false;

  bool succeeded() const { return ending == Exited && code == 0; }
};

/// A child that answers one question after another. It is killed with this
/// object, or when the thread that started it ends.
class Process {
public:
  /// The request's input is sent first.
  static llvm::Expected<std::unique_ptr<Process>>
  start(const ProcessRequest &request);
  ~Process();

  /// `input` follows what has been sent, and must live until it is sent too.
  void send(llvm::StringRef input) { unsent = input; }
  void closeInputWhenSent() { closesInput = true; }
  /// Serves the streams until `isDone` holds and nothing is left to read.
  /// Returns false if the child exits or passes a limit before `isDone` holds.
  /// The time limit applies to each call.
  bool waitUntil(llvm::function_ref<bool(ProcessResult &)> isDone);
  /// What the child has written. The caller may take from it.
  ProcessResult &getResult() { return result; }
  /// Kills the child if it still runs, and tells how it ended.
  ProcessResult finish();

  struct Channels;

private:
  explicit Process(const ProcessRequest &request);

  std::unique_ptr<Channels> channels;
  int child = 0;
  Limits limits;
  size_t maxOutputBytes;
  llvm::StringRef unsent;
  bool closesInput = false;
  ProcessResult result;
};

/// Waits for the child. Fails only if it could not be started.
llvm::Expected<ProcessResult> runProcess(const ProcessRequest &request);

/// How a child ended, and the first lines of its standard error: for example
/// "was killed by signal 11 (Segmentation fault)".
std::string describeEnding(const ProcessResult &result, const Limits &limits);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_PROCESS_H
