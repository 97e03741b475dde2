// The table of probes. A probe is the code that measures one of the metrics
// that `--metric` accepts, and it runs in a child process, the worker.

#ifndef SLOTBENCH_PLAN_PROBES_H
#define SLOTBENCH_PLAN_PROBES_H

#include "bench/results/Metrics.h"

#include "llvm/Support/Error.h"

#include <vector>

namespace slotbench {

struct Probe {
  enum Worker {
    Plain,          ///< `slotbench-worker`
    CountingMalloc, ///< `slotbench-heap-worker`
    Callgrind,      ///< `slotbench-worker` under Valgrind
  };

  llvm::StringLiteral name;
  Metric figure;
  Worker worker;

  constexpr bool isExact() const {
    return infoOf(figure).kind == MetricKind::Exact;
  }
};

inline constexpr Probe kProbes[] = {
#define SLOTBENCH_PROBE(FUNCTION, NAME, FIGURE, WORKER)                        \
  {NAME, Metric::FIGURE, Probe::WORKER},
#include "bench/plan/Probes.def"
};

/// Returns null if no probe has this name.
const Probe *findProbe(llvm::StringRef name);

std::vector<std::string> metricNames();

/// Refuses an unknown name in `metrics`, and returns them in the table's order.
llvm::Expected<std::vector<std::string>>
orderMetrics(llvm::ArrayRef<std::string> metrics);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_PROBES_H
