// Estimates how many milliseconds measuring will take, to divide a run evenly
// among machines and to drive the progress bar. No measurement is used.

#ifndef SLOTBENCH_PLAN_COST_H
#define SLOTBENCH_PLAN_COST_H

#include "bench/plan/Plan.h"

namespace slotbench {

/// Estimates the metric of `probe` alone. Returns zero if `plan` lacks it.
uint64_t estimateCost(const Workload &workload, uint64_t size,
                      const VariantSpec &variant, const Probe &probe,
                      const Plan &plan);

/// Sums the estimates over all sizes, variants and metrics of `group`.
uint64_t estimateCost(const CellGroup &group, const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_COST_H
