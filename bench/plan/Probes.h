// The table of probes, for the programs on both sides of a sample.

#ifndef SLOTBENCH_PLAN_PROBES_H
#define SLOTBENCH_PLAN_PROBES_H

#include "bench/results/Metrics.h"

#include "llvm/ADT/STLExtras.h"

namespace slotbench {

struct Probe {
  enum Host {
    Plain,          ///< `slotbench-worker`
    CountingMalloc, ///< `slotbench-heap-worker`
    Callgrind,      ///< `slotbench-worker` under Valgrind
  };

  llvm::StringLiteral name;
  Metric figure;
  Host host;

  bool isExact() const { return infoOf(figure).kind != MetricKind::Noisy; }
};

inline constexpr Probe kProbes[] = {
#define SLOTBENCH_PROBE(FUNCTION, NAME, FIGURE, HOST)                          \
  {NAME, Metric::FIGURE, Probe::HOST},
#include "bench/plan/Probes.def"
};

/// Returns null if no probe has this name.
inline const Probe *findProbe(llvm::StringRef name) {
  const Probe *found = llvm::find_if(
      kProbes, [&](const Probe &probe) { return probe.name == name; });
  return found == std::end(kProbes) ? nullptr : found;
}

} // namespace slotbench

#endif // SLOTBENCH_PLAN_PROBES_H
