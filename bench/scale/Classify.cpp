// Looks for a steep term, a part of the cost that grows faster than the allowed
// power of the size, in the pass's whole cost and in each function. The search
// by function finds a term that the linear rest of the pass still hides.

#include "bench/scale/Classify.h"
#include "bench/scale/Fit.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// A steep term with a smaller share of the cost does not fail the pass.
static constexpr double kLeastFailingShare = 0.02;
/// A term does not fail the pass if it dominates only beyond this many times
/// the largest size. To dominate sooner, n^2 needs a share of 2% and n^1.4
/// needs 17%. So hash collisions, which look like a low power, fail no pass.
static constexpr double kFarthestTakeover = 50;
/// A term that does not fail the pass is still mentioned, down to this share.
static constexpr double kLeastMentionedShare = 0.002;
/// Noise, such as that of hash tables, never fits an exponent this high.
static constexpr double kLeastClearExponent = 1.7;
/// A term with fewer instructions is ignored: it may be one resize of a table.
static constexpr double kLeastInstructions = 20000;
/// In a function that also has a linear term, a term with a lower exponent
/// cannot be told from the noise of hash tables.
static constexpr double kLeastHiddenExponent = 1.5;
/// How far two estimates of one exponent may lie apart.
static constexpr double kTermTolerance = 0.35;
static constexpr double kExponentTolerance = 0.05;
/// Growth with a higher exponent may be exponential. No real power is so high.
static constexpr double kLeastExponential = 5;

StringRef slotbench::nameOf(GrowthClass growth) {
  static constexpr StringLiteral names[] = {"linear", "n log n", "power",
                                            "exponential"};
  return names[size_t(growth)];
}

/// Returns the exponent of the steepest term in the size of the IR, at least 1.
static double exponentOfSize(ArrayRef<double> sizes, ArrayRef<double> irSizes) {
  double exponent = fitExponent(sizes, irSizes);
  std::optional<Term> term = fitTerm(sizes, irSizes);
  if (term && term->cost >= irSizes.back() * kLeastFailingShare &&
      exponent > 1.005)
    exponent = std::max(exponent, term->exponent);
  return exponent > 1 + kExponentTolerance ? exponent : 1;
}

namespace {

class Classifier {
public:
  Classifier(ArrayRef<double> sizes, const CallGraph &graph, double irExponent)
      : sizes(sizes), graph(graph), irExponent(irExponent) {}

  std::vector<SteepFunction> findSteepFunctions(double limit) const;
  /// The term of the cost that grows faster than n^`limit`, if there is one.
  std::optional<Term> findSteepTerm(double limit) const;
  /// Whether `term` is large enough to decide the verdict.
  bool isLarge(const std::optional<Term> &term) const;
  /// The size at which `term` is half of the cost.
  double findTakeover(const Term &term) const;
  double fitWholeCost() const;
  /// Whether the steep functions' exponent keeps rising with the size.
  bool isExponential(double limit) const;

private:
  /// `limit`, or more if n log n would exceed it at these sizes.
  double allowLogarithm(double limit, ArrayRef<double> at) const {
    return std::max(limit,
                    exponentOfNLogN(at) * irExponent + kExponentTolerance);
  }
  std::optional<Term> fitSteep(ArrayRef<double> costs, double limit) const;
  bool isConfirmed(const Term &term, ArrayRef<double> costs,
                   double limit) const;
  Series sum(ArrayRef<SteepFunction> functions) const;

  ArrayRef<double> sizes;
  const CallGraph &graph;
  double irExponent;
};

} // namespace

/// Whether `term`, which fits the last four of `costs`, is a power above
/// `limit`. A one-time jump in the cost per op fits some power too, so the fit
/// must repeat one size earlier. With only four sizes, the term must instead be
/// n^2 or n^3, as the exact counts of nested loops are.
bool Classifier::isConfirmed(const Term &term, ArrayRef<double> costs,
                             double limit) const {
  if (term.exponent <= limit)
    return false;
  if (sizes.size() == 4)
    return std::min(std::abs(term.exponent - 2), std::abs(term.exponent - 3)) <
           2 * kExponentTolerance;
  std::optional<Term> early = fitTerm(sizes.drop_back(), costs.drop_back());
  return early && early->exponent > limit &&
         std::abs(term.exponent - early->exponent) < kTermTolerance;
}

/// Returns the term of `costs` that grows faster than n^`limit`, if any. A
/// rehash or a change of algorithm can make one step steep, so the term must
/// also show without the largest size, if there are enough sizes.
std::optional<Term> Classifier::fitSteep(ArrayRef<double> costs,
                                         double limit) const {
  ArrayRef<double> earlySizes = sizes.drop_back(),
                   earlyCosts = costs.drop_back();
  std::optional<Term> term = fitTerm(sizes, costs);
  if (term && isConfirmed(*term, costs,
                          std::max(limit, kLeastHiddenExponent * irExponent)))
    return term;

  double exponent = fitExponent(sizes, costs);
  double before =
      sizes.size() > 3 ? fitExponent(earlySizes, earlyCosts) : exponent;
  if (exponent <= allowLogarithm(limit, sizes) ||
      (sizes.size() > 3 && before <= allowLogarithm(irExponent, earlySizes)))
    return std::nullopt;
  // A hash table that fills up looks like a mild power, but not a steady one.
  if (exponent < kLeastClearExponent * irExponent)
    for (size_t drop = 1; drop <= 2 && drop + kLeastSizes <= sizes.size();
         ++drop)
      if (std::abs(fitExponent(sizes.drop_back(drop), costs.drop_back(drop)) -
                   exponent) > 2 * kExponentTolerance * double(drop))
        return std::nullopt;
  return Term{exponent, costs.back() - costs.front()};
}

std::vector<SteepFunction> Classifier::findSteepFunctions(double limit) const {
  std::vector<SteepFunction> steep;
  for (const auto &[name, function] : graph.functions)
    if (function.instructions.back() >= graph.total.back() * 1e-4)
      if (std::optional<Term> term = fitSteep(function.instructions, limit))
        steep.push_back({name, *term});
  return steep;
}

Series Classifier::sum(ArrayRef<SteepFunction> functions) const {
  Series total(sizes.size());
  for (const SteepFunction &function : functions)
    for (auto [all, one] :
         zip_equal(total, graph.functions.at(function.name.str()).instructions))
      all += one;
  return total;
}

double Classifier::findTakeover(const Term &term) const {
  double rest = std::max(graph.total.back() - term.cost, 0.0);
  return sizes.back() *
         std::pow(rest / term.cost, 1 / (term.exponent - irExponent));
}

bool Classifier::isLarge(const std::optional<Term> &term) const {
  return term && term->cost >= graph.total.back() * kLeastFailingShare &&
         findTakeover(*term) <= sizes.back() * kFarthestTakeover;
}

/// Returns the exponent of the total cost. One step can be steep by chance, so
/// this is the lowest of three fits: to the largest sizes, to the sizes one
/// step earlier, and to every second size.
double Classifier::fitWholeCost() const {
  double exponent = fitExponent(sizes, graph.total);
  if (sizes.size() >= 4)
    exponent =
        std::min(exponent, fitExponent(sizes.drop_back(),
                                       ArrayRef(graph.total).drop_back()));
  auto everyOther = [](ArrayRef<double> all) {
    return Series{all.end()[-5], all.end()[-3], all.end()[-1]};
  };
  if (sizes.size() >= 5)
    exponent = std::min(
        exponent, fitExponent(everyOther(sizes), everyOther(graph.total)));
  return exponent;
}

std::optional<Term> Classifier::findSteepTerm(double limit) const {
  std::vector<SteepFunction> steep = findSteepFunctions(limit);
  std::optional<Term> term = fitSteep(sum(steep), limit);
  if (term) {
    double each = 0;
    for (const SteepFunction &function : steep)
      each += function.term.cost;
    term->cost = std::min(term->cost, each);
  }
  double whole = fitWholeCost();
  // No function need be steep if the cost moves between functions as the size
  // grows, so fall back on the exponent of the total.
  if (!isLarge(term) &&
      whole > std::max(limit, kLeastHiddenExponent * irExponent))
    term = {whole, graph.total.back() - graph.total.front()};
  return term && term->cost >= kLeastInstructions ? term : std::nullopt;
}

bool Classifier::isExponential(double limit) const {
  Series costs = sum(findSteepFunctions(limit));
  double exponent = fitExponent(sizes, costs);
  return exponent > kLeastExponential * irExponent &&
         exponent >
             fitExponent(sizes.drop_back(), ArrayRef(costs).drop_back()) +
                 kTermTolerance;
}

Growth slotbench::classify(const PassCurve &curve, double maxExponent) {
  ArrayRef<double> sizes = curve.sizes;
  Growth growth = {.inputExponent = exponentOfSize(sizes, curve.inputSizes),
                   .outputExponent = exponentOfSize(sizes, curve.outputSizes)};
  double irExponent = std::max(growth.inputExponent, growth.outputExponent);
  Classifier classifier(sizes, curve.graph, irExponent);
  double total = curve.graph.total.back();

  double limit = maxExponent * irExponent;
  std::optional<Term> term = classifier.findSteepTerm(limit);
  growth.isTooSteep = classifier.isLarge(term);
  // Describe fast growth even if a raised `maxExponent` allows it.
  if (!growth.isTooSteep && maxExponent > kDefaultMaxExponent) {
    limit = kDefaultMaxExponent * irExponent;
    term = classifier.findSteepTerm(limit);
  }

  growth.exponent =
      (classifier.isLarge(term) ? term->exponent : classifier.fitWholeCost()) /
      irExponent;
  if (classifier.isLarge(term))
    growth.kind = classifier.isExponential(limit) ? GrowthClass::Exponential
                                                  : GrowthClass::Power;
  else if (growth.exponent > 1 + kExponentTolerance)
    growth.kind = GrowthClass::NLogN;
  if (!classifier.isLarge(term) &&
      (!term || term->cost < total * kLeastMentionedShare ||
       term->exponent < kLeastClearExponent * irExponent))
    return growth;

  growth.termExponent = term->exponent;
  growth.termShare = std::min(term->cost / total, 1.0);
  growth.causes = findCauses(curve.graph, sizes,
                             classifier.findSteepFunctions(limit), limit);
  if (growth.termShare < 0.5 && growth.kind != GrowthClass::Exponential)
    growth.takesOverAt = classifier.findTakeover(*term);
  return growth;
}
