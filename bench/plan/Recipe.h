// A recipe is the options, stored with a result, that reproduce that result.

#ifndef SLOTBENCH_PLAN_RECIPE_H
#define SLOTBENCH_PLAN_RECIPE_H

#include "bench/plan/VariantSpec.h"
#include "bench/plan/Workload.h"
#include "bench/results/Results.h"

namespace slotbench {

Recipe recipeOf(const Workload &workload, const VariantSpec &variant);

/// The options that choose the workload of `recipe`. A file ignores `sizes`.
std::vector<std::string> workloadArguments(const Recipe &recipe,
                                           llvm::ArrayRef<uint64_t> sizes);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_RECIPE_H
