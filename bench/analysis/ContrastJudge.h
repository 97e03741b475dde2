// Decides whether a contrast is a regression. A contrast is the difference
// between the new and the base results in one cost or growth exponent. `ab` and
// `compare` share this code, and differ only in their noise model.

#ifndef SLOTBENCH_ANALYSIS_CONTRASTJUDGE_H
#define SLOTBENCH_ANALYSIS_CONTRASTJUDGE_H

#include "bench/analysis/Contrasts.h"

namespace slotbench {

/// log(new / base) of a cost in one cell (one workload, size and variant).
struct LogRatio {
  /// The error of this estimate is independent of those of other cells.
  Estimate estimate;
  /// A further standard error that all cells share, from the machine's drift.
  double sharedError = 0;
};

/// What a comparison assumes about the noise in times and RSS.
class NoiseModel {
public:
  virtual ~NoiseModel() = default;
  virtual LogRatio logRatio(const CellPair &pair, Metric metric) const = 0;
  /// The allowed chance that a whole comparison reports any false regression.
  virtual double falseAlarmRate() const = 0;
  /// Whether a `change` that is not significant may be called "same". If not,
  /// it is inconclusive.
  virtual bool isSame(const Estimate &change, double threshold) const = 0;
  virtual std::string advise(const Contrast &contrast) const = 0;
};

struct ContrastAnswer {
  FindingKind kind = FindingKind::Same;
  /// The base's log cost or exponent, and the change in it.
  double before = 0;
  Estimate change;
  /// More samples could show an improvement, though none is significant yet.
  bool mayBeGain = false;
};

class ContrastJudge {
public:
  /// `pairs` and `noise` must outlive the judge.
  ContrastJudge(llvm::ArrayRef<CellPair> pairs, const Thresholds &thresholds,
                const NoiseModel &noise);

  llvm::ArrayRef<Contrast> getContrasts() const { return contrasts; }
  ContrastAnswer answer(const Contrast &contrast) const;

private:
  LogRatio logRatio(size_t cell, Metric metric) const;
  void judge(const Contrast &contrast, ContrastAnswer &answer) const;
  ContrastAnswer answerValue(const Contrast &contrast) const;
  ContrastAnswer answerExponent(const Contrast &contrast) const;

  llvm::ArrayRef<CellPair> pairs;
  const NoiseModel &noise;
  std::vector<Contrast> contrasts;
  size_t noisyCount;
};

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_CONTRASTJUDGE_H
