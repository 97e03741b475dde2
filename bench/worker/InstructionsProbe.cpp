// The metric `instructions`: switches Callgrind on around promotion. Callgrind
// reports the count itself, when the process ends.

#include "bench/support/Errors.h"
#include "bench/worker/Probe.h"

#include <valgrind/callgrind.h>

using namespace llvm;
using namespace slotbench;

Error slotbench::probeInstructions(const ProbeJob &job) {
  if (!RUNNING_ON_VALGRIND)
    return fail("instructions are counted only under Valgrind");
  // An uncounted promotion binds symbols and fills the context's tables.
  job.promoter.reset();
  if (Error error = job.promoter.promote())
    return error;
  job.promoter.reset();
  CALLGRIND_START_INSTRUMENTATION;
  Error error = job.promoter.promote();
  CALLGRIND_STOP_INSTRUMENTATION;
  return error;
}
