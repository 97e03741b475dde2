// The samples of each cell, summed up.

#ifndef SLOTBENCH_ANALYSIS_SUMMARY_H
#define SLOTBENCH_ANALYSIS_SUMMARY_H

#include "bench/results/Results.h"

namespace slotbench {

/// The median of a cell's samples, between their quartiles.
struct Spread {
  double median = 0;
  double low = 0;
  double high = 0;
  unsigned count = 0;
};

/// Points into the results that it sums up.
struct CellSummary {
  CellKey cell;
  /// One failed sample fails the cell, which then has no values.
  Status status = Status::Ok;
  /// The first sample with that status: it has the cell's message, method,
  /// input hash and recipe.
  const Sample *sample = nullptr;
  const Host *host = nullptr;
  std::vector<const Sample *> samples;
  PerMetric<Spread> values;

  bool ok() const { return status == Status::Ok; }
  std::optional<double> median(Metric metric) const {
    return values[metric] ? std::optional(values[metric]->median)
                          : std::nullopt;
  }
  /// The logarithm of each positive value.
  std::vector<double> logValues(Metric metric) const;
};

/// A summary of each cell: workloads and variants in the order first seen,
/// sorted by workload, then variant, then size.
std::vector<CellSummary> summarize(const Results &results);
std::vector<CellSummary> summarize(const Results &&) = delete;
/// The same, without the times of a run that did not ask for them.
std::vector<CellSummary> summarizeForGate(const Results &results);

/// Fails, with the cause, unless some cell of the results at `path` is ok.
llvm::Error requireUsableCell(llvm::ArrayRef<CellSummary> cells,
                              llvm::StringRef path);

/// Splits `items` into the longest runs whose neighbours `belongTogether`.
template <typename T, typename Predicate>
std::vector<llvm::ArrayRef<T>> splitRuns(llvm::ArrayRef<T> items,
                                         Predicate belongTogether) {
  std::vector<llvm::ArrayRef<T>> runs;
  while (!items.empty()) {
    size_t length = 1;
    while (length < items.size() &&
           belongTogether(items[length - 1], items[length]))
      ++length;
    runs.push_back(items.take_front(length));
    items = items.drop_front(length);
  }
  return runs;
}

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_SUMMARY_H
