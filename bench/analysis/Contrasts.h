// The questions that a gate asks about costs, in one form.
//
// Let r be log(new / base) in each cell. A cell's change is its own r, the
// change in a curve's exponent is the slope of r over log(size), and a suite's
// change is the mean r. Each is a weighted sum, so one rule judges all three.

#ifndef SLOTBENCH_ANALYSIS_CONTRASTS_H
#define SLOTBENCH_ANALYSIS_CONTRASTS_H

#include "bench/analysis/CellPairs.h"
#include "bench/analysis/Verdict.h"

namespace slotbench {

struct Contrast {
  struct Term {
    size_t pair; ///< An index in the list of pairs.
    double weight;
    auto operator<=>(const Term &) const = default;
  };

  Aspect aspect = Aspect::Value;
  Metric metric = Metric::Time;
  llvm::SmallVector<Term, 1> terms;
  /// The smallest sum that matters.
  double threshold = 0;

  bool isSuiteWide() const {
    return aspect == Aspect::Value && terms.size() > 1;
  }
};

/// The answer to a contrast.
struct Ruling {
  Judgement judgement = Judgement::Same;
  std::optional<Interval> sum;
  std::string detail;
};

/// The fraction by which `metric` may change in this cell.
double thresholdOf(const CellPair &pair, Metric metric,
                   const Thresholds &thresholds);

/// A contrast for each noisy cost of each cell that compares, and for each cost
/// of each curve. Exact values need none.
std::vector<Contrast> makeContrasts(llvm::ArrayRef<CellPair> pairs,
                                    const Thresholds &thresholds);

/// The mean of the cells' changes in time, if there are enough of them. It
/// shows a broad change that is lost in the noise of each cell.
std::optional<Contrast> makeSuiteContrast(llvm::ArrayRef<Contrast> contrasts);

/// Asks for both significance and size: `sum` must exclude zero, and its value
/// must pass the threshold.
std::optional<Judgement> judgeChange(const Interval &sum, double threshold);

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CONTRASTS_H
