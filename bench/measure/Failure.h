// How the end of a process becomes the status of a sample.

#ifndef SLOTBENCH_MEASURE_FAILURE_H
#define SLOTBENCH_MEASURE_FAILURE_H

#include "bench/results/Results.h"
#include "bench/support/Process.h"

namespace slotbench {

/// For a process that did not give what was asked of it.
inline Status failureOf(const ProcessResult &result) {
  if (result.ending == ProcessResult::TimedOut)
    return Status::Timeout;
  if (result.ending == ProcessResult::OutOfMemory)
    return Status::OutOfMemory;
  return Status::Crash;
}

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_FAILURE_H
