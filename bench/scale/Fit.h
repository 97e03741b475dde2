// Exponents of exact counts, from the largest sizes of a curve. Sizes ascend,
// in any steps.

#ifndef SLOTBENCH_SCALE_FIT_H
#define SLOTBENCH_SCALE_FIT_H

#include "llvm/ADT/ArrayRef.h"

#include <optional>
#include <vector>

namespace slotbench {

/// A value for each size.
using Series = std::vector<double>;

/// A part of a cost that grows as a power of the size.
struct Term {
  double exponent = 0;
  double cost = 0; ///< At the largest size.
};

/// The k in cost = a + b n^k, through the last three points. If the cost does
/// not rise twice, it is the log-log slope of the last step, or zero.
double fitExponent(llvm::ArrayRef<double> sizes, llvm::ArrayRef<double> costs);

/// The last term of cost = a + b n + c n^k, through the last four points.
/// Nothing unless c is positive and k is above 1.
std::optional<Term> fitTerm(llvm::ArrayRef<double> sizes,
                            llvm::ArrayRef<double> costs);

/// Fits a quadratic term to four points, and returns its value at the largest
/// size. Returns zero unless the first three and the last three points both
/// show a term of n^1.4 or more. The sizes must grow by a constant factor.
double fitQuadraticTerm(llvm::ArrayRef<double> sizes,
                        llvm::ArrayRef<double> costs);

/// Returns what `fitExponent` gives for n log n: about 1.3 if the largest size
/// is 16, and 1.12 if it is 1,024.
double exponentOfNLogN(llvm::ArrayRef<double> sizes);

} // namespace slotbench

#endif // SLOTBENCH_SCALE_FIT_H
