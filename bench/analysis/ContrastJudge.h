// Answers contrasts. `ab` and `compare` differ only in their noise model.

#ifndef SLOTBENCH_ANALYSIS_CONTRASTJUDGE_H
#define SLOTBENCH_ANALYSIS_CONTRASTJUDGE_H

#include "bench/analysis/Contrasts.h"

namespace slotbench {

/// log(new / base) of a cost in one cell.
struct LogRatio {
  /// Its error is independent of those of other cells.
  Estimate estimate;
  /// A further standard error that all cells share, from the machine's drift.
  double sharedError = 0;
};

/// How one way of measuring estimates a noisy change, and when it is content.
class NoiseModel {
public:
  virtual ~NoiseModel() = default;
  virtual LogRatio logRatio(const CellPair &pair, Metric metric) const = 0;
  /// The chance of a false regression, which all contrasts share.
  virtual double falseAlarmRate() const = 0;
  /// Whether `change`, which is not significant, is no rise past `threshold`.
  virtual bool isSame(const Estimate &change, double threshold) const = 0;
  /// What would help with a contrast that is inconclusive.
  virtual std::string advise(const Contrast &contrast) const = 0;
};

struct ContrastAnswer {
  FindingKind kind = FindingKind::Same;
  /// The base's level, and the change in it.
  double before = 0;
  Estimate change;
  /// A change that could be an improvement, though it is not yet significant.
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
