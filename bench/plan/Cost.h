// Estimates how many milliseconds measuring will take, to balance shards and to
// drive the progress bar. The estimates use the plan alone, and no measurement.

#ifndef SLOTBENCH_PLAN_COST_H
#define SLOTBENCH_PLAN_COST_H

#include "bench/plan/Plan.h"

namespace slotbench {

/// Estimates one metric of one cell. Returns zero if `plan` lacks that metric.
uint64_t estimateCost(const Workload &workload, uint64_t size,
                      const VariantSpec &variant, const Probe &probe,
                      const Plan &plan);

/// Estimates every metric of every cell of `group`.
uint64_t estimateCost(const CellGroup &group, const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_COST_H
