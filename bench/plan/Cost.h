// Estimates how many milliseconds measuring will take, to divide a run evenly
// among machines and to drive the progress bar. No measurement is used.

#ifndef SLOTBENCH_PLAN_COST_H
#define SLOTBENCH_PLAN_COST_H

#include "bench/plan/Plan.h"

namespace slotbench {

/// The time to measure the one metric `probe`, or zero if `plan` omits it.
uint64_t estimateCost(const Workload &workload, uint64_t size,
                      const VariantSpec &variant, const Probe &probe,
                      const Plan &plan);

/// The time to measure one workload: all its sizes, passes, tools and metrics.
uint64_t estimateCost(const CellGroup &group, const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_COST_H
