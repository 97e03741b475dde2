// How the end of a process becomes the status of a sample.

#ifndef SLOTBENCH_MEASURE_FAILURE_H
#define SLOTBENCH_MEASURE_FAILURE_H

#include "bench/results/Results.h"
#include "bench/support/Process.h"

namespace slotbench {

inline Status statusOf(const ProcessResult &result) {
  if (result.ending == ProcessResult::TimedOut)
    return Status::Timeout;
  if (result.ending == ProcessResult::OutOfMemory)
    return Status::OutOfMemory;
  return result.succeeded() ? Status::Ok : Status::Crash;
}

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_FAILURE_H
