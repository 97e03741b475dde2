// A recipe is what a results row stores so that its cell can be measured again.
// This file makes recipes, and turns them back into command-line arguments.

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
