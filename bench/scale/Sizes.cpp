// Doubles the size for as long as a forecast stays within the budget.

#include "bench/scale/Sizes.h"
#include "bench/scale/Fit.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// Fitting a term takes four sizes, and it is fitted twice, one size apart.
static constexpr size_t kWantedSizes = 5;
/// A fitted exponent above this may come from exponential growth, so the
/// forecast doubles that exponent whenever the size doubles.
static constexpr double kMaxPolynomialExponent = 3.5;
/// The first three sizes are measured even if they cost this many budgets.
static constexpr double kFirstSizesFactor = 20;

/// Estimates the last of `values` after the size has doubled `doublings` times.
static double forecast(ArrayRef<double> sizes, ArrayRef<double> values,
                       unsigned doublings) {
  double exponent = std::max(fitExponent(sizes, values), 1.0);
  double value = values.back();
  double rise =
      sizes.size() < 2 ? value / 2 : value - values.drop_back().back();
  for (unsigned step = 0; step < doublings; ++step) {
    // A steeper term may come to light over several steps.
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
