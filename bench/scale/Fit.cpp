// Fits exponents to the differences between counts. A divided difference of
// order 1 cancels a fixed cost, and one of order 2 cancels a linear term too.
// The ratio of two successive differences then depends on the exponent alone.

#include "bench/scale/Fit.h"

#include "llvm/ADT/SmallVectorExtras.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

static constexpr double kMaxExponent = 64;

static double dividedDifference(ArrayRef<double> xs, ArrayRef<double> ys) {
  if (xs.size() == 1)
    return ys.front();
  return (dividedDifference(xs.drop_front(), ys.drop_front()) -
          dividedDifference(xs.drop_back(), ys.drop_back())) /
         (xs.back() - xs.front());
}

/// Fits c n^k exactly through the last `points` points: with a constant if they
/// are three, and with a linear term as well if they are four.
static std::optional<Term> fitThrough(ArrayRef<double> sizes,
                                      ArrayRef<double> costs, size_t points) {
  if (sizes.size() < points)
    return std::nullopt;
  auto xs = map_to_vector(sizes.take_back(points),
                          [&](double size) { return size / sizes.back(); });
  auto differences = [xs = ArrayRef(xs)](ArrayRef<double> ys) {
    return std::pair(dividedDifference(xs.drop_back(), ys.drop_back()),
                     dividedDifference(xs.drop_front(), ys.drop_front()));
  };
  auto differencesOfPower = [&](double k) {
    return differences(
        map_to_vector(xs, [&](double x) { return std::pow(x, k); }));
  };
  auto [early, late] = differences(costs.take_back(points));
  // Do not mistake rounding errors in an exactly linear cost for a term.
  if (std::min(early, late) <= 1e-9 * costs.back())
    return std::nullopt;

  // Bisect for k. The bounds are such that no midpoint is exactly 1, where a
  // difference of order 2 is zero.
  double low = 0.001, high = kMaxExponent;
  while (high - low > 1e-6) {
    double middle = (low + high) / 2;
    auto [first, second] = differencesOfPower(middle);
    (second / first < late / early ? low : high) = middle;
  }
  return Term{high, late / differencesOfPower(high).second};
}

double slotbench::fitExponent(ArrayRef<double> sizes, ArrayRef<double> costs) {
  if (std::optional<Term> power = fitThrough(sizes, costs, 3))
    return power->exponent;
  if (sizes.size() < 2 || costs.drop_back().back() <= 0 || costs.back() <= 0)
    return 0;
  return std::max(0.0, std::log(costs.back() / costs.drop_back().back()) /
                           std::log(sizes.back() / sizes.drop_back().back()));
}

std::optional<Term> slotbench::fitTerm(ArrayRef<double> sizes,
                                       ArrayRef<double> costs) {
  std::optional<Term> term = fitThrough(sizes, costs, 4);
  if (!term || term->exponent <= 1)
    return std::nullopt;
  term->cost = std::min(term->cost, costs.back());
  return term;
}

double slotbench::fitQuadraticTerm(ArrayRef<double> sizes,
                                   ArrayRef<double> costs) {
  // `early` and `late` both estimate the c in a + b n + c n^2. If the term is
  // really n^k, they differ by the ratio of the sizes to the power of k - 2.
  double early = dividedDifference(sizes.take_front(3), costs.take_front(3));
  double late = dividedDifference(sizes.take_back(3), costs.take_back(3));
  if (early <= 0 || late < early * std::pow(sizes[1] / sizes[0], 1.4 - 2))
    return 0;
  return std::min(early, late) * sizes.back() * sizes.back();
}

double slotbench::exponentOfNLogN(ArrayRef<double> sizes) {
  return fitExponent(sizes, map_to_vector(sizes, [](double size) {
                       return size * std::log(size);
                     }));
}
