// Finds change points: the places where the mean of a noisy series changes.
//
// Seeded binary segmentation (Kovács, Li, Bühlmann and Munk) proposes them, in
// O(n log n) for each. Then those that noise could explain are dropped, weakest
// first.

#ifndef SLOTBENCH_HISTORY_CHANGEPOINTS_H
#define SLOTBENCH_HISTORY_CHANGEPOINTS_H

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace slotbench {

/// A new level must last this many points. Fewer count as outliers.
constexpr size_t kShortestLevel = 3;

/// Returns the standard deviation of the noise, estimated so that steps and
/// outliers do not affect it. It is never zero, so callers may divide by it.
double estimateNoise(llvm::ArrayRef<double> values);

/// The least-squares line through values at 0, 1, 2 and so on.
struct Line {
  double start = 0;
  double slope = 0;
};
Line fitLine(llvm::ArrayRef<double> values);

struct ChangePoints {
  /// The first point of each segment, followed by the length of the series.
  std::vector<size_t> bounds;
  /// The mean of n points has the variance `variance` / n.
  double variance = 0;
  double degreesOfFreedom = 0;
};

/// `clipped` is `values` with each outlier moved close to its neighbours.
/// `falseAlarms` bounds the chance that a flat series gets a change point.
ChangePoints findChangePoints(llvm::ArrayRef<double> values,
                              llvm::ArrayRef<double> clipped,
                              double falseAlarms);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_CHANGEPOINTS_H
