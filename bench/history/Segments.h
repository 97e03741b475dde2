// Divides a noisy series into segments that are flat or that slope steadily.
//
// 1. Lone outliers are clipped to the level of their neighbours.
// 2. ChangePoints.h finds where the level changes by more than noise explains.
// 3. A segment with a significant slope becomes a sloping line, and so do
//    neighbouring segments that one line fits better.

#ifndef SLOTBENCH_HISTORY_SEGMENTS_H
#define SLOTBENCH_HISTORY_SEGMENTS_H

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace slotbench {

/// A machine can run faster for a while, with no change in the code, by up to
/// this fraction.
constexpr double kLargestMachineGain = 0.12;

/// The points from `begin` up to `end`, and the line through them.
struct Segment {
  size_t begin = 0;
  size_t end = 0;
  double first = 0; ///< The line's value at the first point.
  double last = 0;  ///< The line's value at the last point.
  double error = 0; ///< The standard error of the line's height.

  size_t size() const { return end - begin; }
  /// Returns the line's value at `point`, which is clamped to the segment.
  double at(size_t point) const;
};

/// Returns segments that cover `values`, which must not be empty. `falseAlarms`
/// bounds the chance that a flat series gets more than one.
std::vector<Segment> findSegments(llvm::ArrayRef<double> values,
                                  double falseAlarms);

/// Returns each value less its segment's line at that point.
std::vector<double> residualsOf(llvm::ArrayRef<double> values,
                                llvm::ArrayRef<Segment> segments);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_SEGMENTS_H
