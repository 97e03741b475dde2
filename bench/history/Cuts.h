// Where the mean of a noisy series changes.
//
// Seeded binary segmentation (Kovács, Li, Bühlmann and Munk) proposes cuts, in
// O(n log n) for each. Then those that noise could explain are dropped, weakest
// first.

#ifndef SLOTBENCH_HISTORY_CUTS_H
#define SLOTBENCH_HISTORY_CUTS_H

#include "llvm/ADT/ArrayRef.h"

#include <vector>

namespace slotbench {

/// The fewest points that make a level. Fewer are outliers.
constexpr size_t kShortestLevel = 3;

/// The standard deviation of the noise, unmoved by steps and outliers. It is
/// never zero, so that a series without noise needs no case of its own.
double estimateNoise(llvm::ArrayRef<double> values);

/// The least-squares line through values at 0, 1, 2 and so on.
struct Line {
  double start = 0;
  double slope = 0;
};
Line fitLine(llvm::ArrayRef<double> values);

struct Cuts {
  /// Where each level begins, and last the length of the series.
  std::vector<size_t> bounds;
  /// The mean of n points has the variance `variance` / n.
  double variance = 0;
  double freedom = 0; ///< Of `variance`.
};

/// `clipped` is `values` with its outliers tamed. `falseAlarms` bounds the
/// chance that a flat series gets a cut.
Cuts findCuts(llvm::ArrayRef<double> values, llvm::ArrayRef<double> clipped,
              double falseAlarms);

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_CUTS_H
