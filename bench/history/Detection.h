// Finds the shifts (lasting changes) in all the series of a history together.

#ifndef SLOTBENCH_HISTORY_DETECTION_H
#define SLOTBENCH_HISTORY_DETECTION_H

#include "bench/history/Series.h"

namespace slotbench {

/// Fills the `shifts` of each series.
void detectShifts(llvm::MutableArrayRef<Series> allSeries);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_DETECTION_H
