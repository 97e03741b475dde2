// Quantiles and the median.

#ifndef SLOTBENCH_SUPPORT_MEDIAN_H
#define SLOTBENCH_SUPPORT_MEDIAN_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <algorithm>
#include <cmath>

namespace slotbench {

/// Interpolates linearly between order statistics, as R and NumPy do. Needs at
/// least one value.
inline double quantile(llvm::ArrayRef<double> values, double probability) {
  llvm::SmallVector<double, 32> copy(values);
  double position = probability * double(copy.size() - 1);
  double *below = &copy[static_cast<size_t>(position)];
  std::ranges::nth_element(copy, below);
  double fraction = position - std::floor(position);
  if (fraction == 0)
    return *below;
  return std::lerp(*below, *std::min_element(below + 1, copy.end()), fraction);
}

inline double median(llvm::ArrayRef<double> values) {
  return quantile(values, 0.5);
}

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_MEDIAN_H
