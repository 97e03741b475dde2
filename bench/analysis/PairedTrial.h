// The gate for two variants that are measured side by side.

#ifndef SLOTBENCH_ANALYSIS_PAIREDTRIAL_H
#define SLOTBENCH_ANALYSIS_PAIREDTRIAL_H

#include "bench/analysis/Reproduce.h"
#include "bench/analysis/SequentialTest.h"

namespace slotbench {

/// Says which cells to time next, and judges what comes back. It runs nothing
/// and reads no clock. Sampling goes in rounds: one pair of processes for each
/// cell that an open question depends on.
class PairedTrial {
public:
  /// A cell is named by its workload and size.
  using Site = std::pair<std::string, uint64_t>;
  struct SamplePair {
    Sample before;
    Sample after;
  };
  using Round = std::map<Site, SamplePair>;

  /// `results` has a sample of each cell under each of two variants, and the
  /// thresholds. It gains the samples of each round.
  PairedTrial(Results &results, std::string baseLabel);

  /// The cells of the next round; none once all is decided. Past the budget,
  /// only questions that have had no fair chance yet go on.
  std::vector<Site> nextRound(bool isPastBudget) const;
  void add(const Round &round);

  size_t questionCount() const { return questions.size(); }
  size_t openCount() const;
  bool hasConfirmedRegression() const;

  /// Fails if nothing at all could be compared. `wholeCommand` reproduces a
  /// regression of the whole suite, and `rerun` any other.
  llvm::Expected<Verdict> verdict(const Rerun &rerun = {},
                                  const std::string &wholeCommand = "") const;

private:
  struct Question {
    Contrast contrast;
    SequentialTest test;
    /// A sample that it needs failed, or was too short to time.
    bool isAbandoned = false;

    bool isOpen() const { return !isAbandoned && !test.isOver(); }
  };

  void ask(const Round &round, Question &question) const;

  Results &results;
  std::string baseLabel;
  /// By the index of their pair.
  std::vector<Site> sites;
  std::vector<Question> questions;
};

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_PAIREDTRIAL_H
