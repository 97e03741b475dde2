// Finds the shifts of every series, using each to help with the others.
//
// A slow moment on the machine shows in all cells of a run, so what the cells
// have in common is taken out of their noise. And a commit often moves many
// cells, so those whose steps could be at one run are put there together.

#ifndef SLOTBENCH_HISTORY_DETECTION_H
#define SLOTBENCH_HISTORY_DETECTION_H

#include "bench/history/History.h"

namespace slotbench {

/// Fills the `shifts` of each series.
void detectShifts(History &history);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_DETECTION_H
