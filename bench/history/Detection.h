// Finds the shifts (lasting changes) in all series of a history together. A
// series is one metric of one benchmark over many commits.

#ifndef SLOTBENCH_HISTORY_DETECTION_H
#define SLOTBENCH_HISTORY_DETECTION_H

#include "bench/history/Series.h"

namespace slotbench {

void detectShifts(llvm::MutableArrayRef<Series> allSeries);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_DETECTION_H
