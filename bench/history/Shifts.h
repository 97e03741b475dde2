// Turns the segments (flat or sloping stretches) of a metric's series over many
// commits into shifts, its lasting changes: sudden steps, and slow drifts.

#ifndef SLOTBENCH_HISTORY_SHIFTS_H
#define SLOTBENCH_HISTORY_SHIFTS_H

#include "bench/history/Segments.h"
#include "bench/history/Series.h"

namespace slotbench {

/// Returns the flat segments of a series that has no noise, ignoring outliers.
std::vector<Segment> findExactSegments(const Series &series);

/// Returns the changes that pass the series' threshold. A jump between segments
/// is a step; slopes and smaller jumps add up to a drift. `segments` are in the
/// series' own units, and not in logarithms.
std::vector<Shift> findShifts(const Series &series,
                              llvm::ArrayRef<Segment> segments);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_SHIFTS_H
