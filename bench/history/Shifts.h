// From the segments of one series to its steps and drifts.

#ifndef SLOTBENCH_HISTORY_SHIFTS_H
#define SLOTBENCH_HISTORY_SHIFTS_H

#include "bench/history/History.h"
#include "bench/history/Segments.h"

namespace slotbench {

/// The levels of a series that has no noise, without its lone outliers.
std::vector<Segment> findExactSegments(const Series &series);

/// The changes that pass the series' threshold. A jump between segments is a
/// step; slopes and smaller jumps add up to drift. The segments are in the
/// series' own units, and not in logarithms.
std::vector<Shift> findShifts(const Series &series,
                              llvm::ArrayRef<Segment> segments);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_SHIFTS_H
