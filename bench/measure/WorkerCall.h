// Starts a `slotbench-worker`, the child process that loads IR and measures a
// pass on it, and reads its answer, which bench/worker/Protocol.h describes.

#ifndef SLOTBENCH_MEASURE_WORKERCALL_H
#define SLOTBENCH_MEASURE_WORKERCALL_H

#include "bench/plan/Plan.h"
#include "bench/worker/Protocol.h"

namespace slotbench {

struct WorkerCall {
  std::vector<std::string> arguments;
  llvm::StringRef input;
  const Plugins &plugins;
  Limits limits;
  Probe::Worker worker = Probe::Plain;
  /// The build whose worker is called; empty for our own.
  llvm::StringRef installation;
  /// Added to the time limit, for reading and verifying IR.
  double extraSeconds = 0;
};

/// A call for work other than measuring. Its limits are at least the default
/// ones, so that a tight limit cannot make sound IR look malformed.
WorkerCall makeUnmeasuredCall(std::vector<std::string> arguments,
                              llvm::StringRef input, const Plan &plan,
                              llvm::StringRef installation = "");

/// The `--variant` argument that tells a worker which pass or pipeline to run.
std::string variantArgument(const VariantSpec &variant);

llvm::Expected<ProcessRequest> makeWorkerRequest(const WorkerCall &call);

/// Runs a task that answers with a sample. A worker that does not start or does
/// not finish gives a failed sample.
Sample callWorker(const WorkerCall &call);

/// Waits for the next sample of a worker that runs under Callgrind with
/// `--part` arguments, and adds the instructions that Callgrind counted.
/// `limits` are those that the message of a failure names.
Sample awaitCountedSample(RestartingProcess &worker, const Limits &limits);

PreparedIr prepareInWorker(std::vector<std::string> options,
                           llvm::StringRef input, const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_WORKERCALL_H
