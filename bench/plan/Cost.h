// Guesses at the milliseconds that measuring takes, for shards and the progress
// bar. Nothing that is measured enters them.

#ifndef SLOTBENCH_PLAN_COST_H
#define SLOTBENCH_PLAN_COST_H

#include "bench/plan/Plan.h"

namespace slotbench {

/// One metric of one cell; zero if `plan` does not ask for it.
uint64_t estimateCost(const Workload &workload, uint64_t size,
                      const VariantSpec &variant, const Probe &probe,
                      const Plan &plan);

/// Every metric of every cell of `group`.
uint64_t estimateCost(const Group &group, const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_COST_H
