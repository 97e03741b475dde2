// Doubles the input size while the predicted instructions and IR fit `Budget`.

#include "bench/scale/Sizes.h"
#include "bench/scale/Fit.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// A fit of a + b n + c n^k takes four sizes, and is repeated one size lower.
static constexpr size_t kWantedSizes = 5;
/// A fitted exponent above this may come from exponential growth, so the
/// forecast doubles that exponent whenever the size doubles.
static constexpr double kMaxPolynomialExponent = 3.5;
/// The third size is measured even if it costs this many times the budget.
static constexpr double kFirstSizesFactor = 20;

/// Estimates the last of `values` after the size has doubled `doublings` times.
static double forecast(ArrayRef<double> sizes, ArrayRef<double> values,
                       unsigned doublings) {
  double exponent = std::max(fitExponent(sizes, values), 1.0);
  double value = values.back();
  double rise =
      sizes.size() < 2 ? value / 2 : value - values.drop_back().back();
  for (unsigned step = 0; step < doublings; ++step) {
    // Assume that the exponent keeps rising, as higher powers come to dominate.
    if (exponent > kMaxPolynomialExponent)
      exponent *= 2;
    else if (step > 0 && exponent > 1.05)
      exponent += 0.25;
    rise = std::max(rise, 0.0) * std::exp2(exponent);
    value += rise;
  }
  return value;
}

static bool fits(const CostsSoFar &costs, const Budget &budget,
                 unsigned doublings, double slack) {
  double all = 0;
  for (const Series &pass : costs.instructions) {
    double each = forecast(costs.sizes, pass, doublings);
    if (each > budget.passInstructions * slack)
      return false;
    all += each;
  }
  return all <= budget.pipelineInstructions * slack &&
         forecast(costs.sizes, costs.irSizes, doublings) <=
             budget.irSize * slack;
}

std::vector<uint64_t> slotbench::chooseNextSizes(const CostsSoFar &costs,
                                                 const Budget &budget,
                                                 unsigned most) {
  std::vector<uint64_t> next;
  ArrayRef<double> sizes = costs.sizes;
  for (unsigned doublings = 1; doublings <= most; ++doublings) {
    uint64_t size = sizes.empty() ? budget.minSize << (doublings - 1)
                                  : uint64_t(sizes.back()) << doublings;
    size_t count = sizes.size() + next.size();
    if (size > budget.maxSize ||
        (count >= 2 && !sizes.empty() &&
         !fits(costs, budget, doublings, count < 3 ? kFirstSizesFactor : 1)))
      break;
    next.push_back(size);
  }
  if (!next.empty())
    return next;

  // No further doubling fits. If sizes are too few, add some between them.
  for (size_t upper = sizes.size(); upper-- > 1;)
    if (sizes.size() + next.size() < kWantedSizes &&
        sizes[upper] - sizes[upper - 1] >= 2)
      next.push_back(uint64_t(sizes[upper] + sizes[upper - 1]) / 2);
  sort(next);
  return next;
}
