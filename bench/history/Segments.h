// Cuts a noisy series into stretches that are flat or that slope steadily.
//
//  1. Lone outliers are clipped to the level of their neighbours.
//  2. Cuts.h finds where the level changes by more than noise explains.
//  3. A stretch with a significant slope becomes a line, and so do stairs that
//     one line fits better.

#ifndef SLOTBENCH_HISTORY_SEGMENTS_H
#define SLOTBENCH_HISTORY_SEGMENTS_H

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace slotbench {

/// A machine runs faster by itself, for a spell, by up to this fraction.
constexpr double kLargestSpell = 0.12;

/// The points from `begin` up to `end`, and the line through them.
struct Segment {
  size_t begin = 0;
  size_t end = 0;
  double first = 0; ///< The line at the first point.
  double last = 0;  ///< And at the last.
  double error = 0; ///< The standard error of the line's height.

  size_t size() const { return end - begin; }
  /// The line at `point`. It stays level beyond its ends.
  double at(size_t point) const;
};

/// The segments cover `values`, which must not be empty. `falseAlarms` bounds
/// the chance that a flat series gets more than one.
std::vector<Segment> findSegments(llvm::ArrayRef<double> values,
                                  double falseAlarms);

/// What is left of each value when its segment's line is taken away.
std::vector<double> residualsOf(llvm::ArrayRef<double> values,
                                llvm::ArrayRef<Segment> segments);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_SEGMENTS_H
