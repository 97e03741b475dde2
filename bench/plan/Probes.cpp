// Looks up probes, which each measure one `--metric`, by name.

#include "bench/plan/Probes.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace slotbench;

static_assert(std::ranges::all_of(kProbes,
                                  [](const Probe &probe) {
                                    return probe.figure == Metric::Time ||
                                           probe.isExact();
                                  }),
              "only time is sampled again and again; any other probe runs "
              "once, so its figure must be Exact");

const Probe *slotbench::findProbe(StringRef name) {
  const Probe *found =
      find_if(kProbes, [&](const Probe &probe) { return probe.name == name; });
  return found == std::end(kProbes) ? nullptr : found;
}

std::vector<std::string> slotbench::metricNames() {
  std::vector<std::string> names;
  for (const Probe &probe : kProbes)
    names.push_back(probe.name.str());
  return names;
}

Expected<std::vector<std::string>>
slotbench::orderMetrics(ArrayRef<std::string> metrics) {
  std::vector<std::string> ordered = metricNames();
  for (const std::string &metric : metrics)
    if (!findProbe(metric))
      return unknownName("metric", metric, ordered);
  erase_if(ordered,
           [&](StringRef name) { return !is_contained(metrics, name); });
  return ordered;
}
