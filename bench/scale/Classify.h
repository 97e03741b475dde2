// Decides from instruction counts how the cost of one pass grows with input
// size. A steep term is a part of the cost whose exponent exceeds the limit.

#ifndef SLOTBENCH_SCALE_CLASSIFY_H
#define SLOTBENCH_SCALE_CLASSIFY_H

#include "bench/scale/Blame.h"

namespace slotbench {

constexpr double kDefaultMaxExponent = 1.2;
/// Fitting an exponent beside a fixed cost takes at least this many sizes.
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
  /// If the term is under half of the cost, the size at which it will be half.
  std::optional<double> takesOverAt;
  std::vector<Cause> causes;
};

/// A cost of n log n is not too steep under any `maxExponent`.
Growth classify(const PassCurve &curve, double maxExponent);

} // namespace slotbench

#endif // SLOTBENCH_SCALE_CLASSIFY_H
