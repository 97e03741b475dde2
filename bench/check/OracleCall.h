// Sends requests to `slotbench-oracle`, the process that checks that outputs
// behave like their inputs, and survives its crashes and hangs.

#ifndef SLOTBENCH_CHECK_ORACLECALL_H
#define SLOTBENCH_CHECK_ORACLECALL_H

#include "bench/check/Protocol.h"
#include "bench/plan/Plan.h"

namespace slotbench {

struct OracleResult {
  /// Why the entry point was not run; empty if it was.
  std::string whyNotRun;
  /// Whether outputs were verified and nothing more.
  bool isOnlyVerified = false;
  /// An answer for each output of the request.
  std::vector<OracleAnswer> answers;
};

/// One process gets all the requests. If it dies, the answer that it was
/// working on becomes a failure, and a new process goes on. `installation` is
/// the build whose oracle is asked, or empty for our own. Fails only if the
/// oracle cannot work at all.
llvm::Expected<std::vector<OracleResult>>
callOracle(std::vector<OracleRequest> requests, llvm::StringRef installation,
           const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_ORACLECALL_H
