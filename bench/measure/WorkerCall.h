// Starts a worker, and reads its answer. bench/worker/Main.cpp is the other
// side.

#ifndef SLOTBENCH_MEASURE_WORKERCALL_H
#define SLOTBENCH_MEASURE_WORKERCALL_H

#include "bench/plan/Plan.h"
#include "bench/results/Results.h"

namespace slotbench {

struct WorkerCall {
  std::vector<std::string> arguments;
  llvm::StringRef input;
  const Plugins &plugins;
  Limits limits;
  Probe::Host host = Probe::Plain;
  /// The build whose worker is called; empty for our own.
  llvm::StringRef installation;
  /// Added to the time limit, for reading and verifying IR.
  double extraSeconds = 0;
};

struct WorkerAnswer {
  /// Its status also covers a worker that did not start or did not finish.
  Sample sample;
  /// What `--emit` asked for.
  std::string ir;
};

/// The `--variant` argument for an in-process variant, without its label.
std::string variantArgument(const VariantSpec &variant);

llvm::Expected<ProcessRequest> makeWorkerRequest(const WorkerCall &call);

WorkerAnswer callWorker(const WorkerCall &call);

/// For a call with `--part` arguments: a sample for each part, up to and with
/// the first that the worker did not survive.
std::vector<Sample> callWorkerOnParts(const WorkerCall &call, size_t parts);

/// For work other than promotion, such as `--prepare`. The limits are at least
/// the default ones, so that a tight limit cannot make sound IR look malformed.
WorkerAnswer callWorkerForChore(std::vector<std::string> arguments,
                                llvm::StringRef bytes, const Plan &plan,
                                llvm::StringRef installation = "");

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_WORKERCALL_H
