// The costs of a cell by pass, and which pass is to blame for a rise.

#ifndef SLOTBENCH_ANALYSIS_PASSCOSTS_H
#define SLOTBENCH_ANALYSIS_PASSCOSTS_H

#include "bench/analysis/Summary.h"

namespace slotbench {

/// The medians over the cell's samples, in the order of the pipeline.
std::vector<PassCost> medianPassCosts(const CellSummary &cell);

/// The pass whose share of `metric` grew most, or "" if the rows do not say.
std::string findSlowerPass(const CellSummary &before, const CellSummary &after,
                           Metric metric);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_PASSCOSTS_H
