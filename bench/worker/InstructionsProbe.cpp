// The metric `instructions`: switches Callgrind on around promotion. Callgrind
// reports the counts itself: first of the whole pipeline, then of each pass if
// there are several.

#include "bench/support/Errors.h"
#include "bench/worker/CountSteps.h"
#include "bench/worker/Probe.h"

#include "llvm/ADT/ScopeExit.h"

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
  CALLGRIND_DUMP_STATS_AT(kWholeVariant);
  auto stop = scope_exit([] { CALLGRIND_STOP_INSTRUMENTATION; });
  if (error)
    return error;

  std::vector<std::string> steps = job.promoter.splitIntoSteps();
  for (const std::string &step : steps)
    if (step != kWholeVariant)
      job.sample.passes.push_back({step});
  if (steps.size() < 2)
    return Error::success();
  job.promoter.reset();
  return countSteps(job.promoter, steps).takeError();
}
