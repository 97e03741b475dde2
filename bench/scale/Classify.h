// Decides how the cost of one pass grows. It is a function of counts, and runs
// nothing.

#ifndef SLOTBENCH_SCALE_CLASSIFY_H
#define SLOTBENCH_SCALE_CLASSIFY_H

#include "bench/scale/Blame.h"

namespace slotbench {

constexpr double kDefaultMaxExponent = 1.2;
/// The fewest sizes from which a fixed cost can be cancelled.
constexpr size_t kLeastSizes = 3;

enum class GrowthClass : uint8_t { Linear, NLogN, Power, Exponential };

/// "linear", "n log n", "power" or "exponential".
llvm::StringRef nameOf(GrowthClass growth);

struct PassCurve {
  Series sizes; ///< Ascending, and at least `kLeastSizes`.
  /// The size of the IR before and after the pass, in any unit.
  Series inputSizes, outputSizes;
  CallGraph graph;
};

struct Growth {
  /// `kind` and `exponent` are relative to the IR: a cost of n^2 on an input or
  /// an output of n^2 is linear. For a power, `exponent` is that of the steep
  /// term.
  GrowthClass kind = GrowthClass::Linear;
  double exponent = 0;
  bool isTooSteep = false;
  /// The exponents of the sizes of the input and the output, at least 1.
  double inputExponent = 1, outputExponent = 1;

  /// The steep term, with its share of the cost at the largest size. A term too
  /// small to decide the verdict is described too.
  double termExponent = 0, termShare = 0;
  /// The size at which the term will be half of the cost, if it is less now.
  std::optional<double> takesOverAt;
  std::vector<Cause> causes;
};

/// A cost of n log n is not too steep under any `maxExponent`.
Growth classify(const PassCurve &curve, double maxExponent);

} // namespace slotbench

#endif // SLOTBENCH_SCALE_CLASSIFY_H
