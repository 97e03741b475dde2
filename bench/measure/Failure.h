// Records in a sample (one measurement) why its process failed.

#ifndef SLOTBENCH_MEASURE_FAILURE_H
#define SLOTBENCH_MEASURE_FAILURE_H

#include "bench/results/Results.h"
#include "bench/support/PassList.h"
#include "bench/support/Process.h"

namespace slotbench {

/// Returns the status for a process that failed to give its answer.
inline Status failureOf(const ProcessResult &result) {
  if (result.ending == ProcessResult::TimedOut)
    return Status::Timeout;
  if (result.ending == ProcessResult::OutOfMemory)
    return Status::OutOfMemory;
  return Status::Crash;
}

/// Names `pass` in a failed sample, and in its message.
inline void blamePass(Sample &sample, const std::string &pass) {
  if (pass.empty() || pass == kWholeVariant)
    return;
  sample.failedPass = pass;
  sample.message = (sample.status == Status::InvalidIr
                        ? "the pass " + pass + " left IR that does not verify: "
                        : "in the pass " + pass + ", ") +
                   sample.message;
}

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_FAILURE_H
