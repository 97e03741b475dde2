// Sums up the samples of each cell (one workload, size and variant) as one
// status, and quartiles for each metric.

#ifndef SLOTBENCH_ANALYSIS_SUMMARY_H
#define SLOTBENCH_ANALYSIS_SUMMARY_H

#include "bench/results/Results.h"

namespace slotbench {

/// The median, and the lower and upper quartile, of `count` samples.
struct Quartiles {
  double median = 0;
  double low = 0;
  double high = 0;
  unsigned count = 0;
};

/// One cell's samples, summed up. It points into the `Results` that hold them.
struct CellSummary {
  CellKey cell;
  /// One failed sample fails the cell, which then has no values.
  Status status = Status::Ok;
  /// The first sample with that status: it has the cell's message, method,
  /// input hash and command-line options.
  const Sample *sample = nullptr;
  const Host *host = nullptr;
  std::vector<const Sample *> samples;
  PerMetric<Quartiles> values;

  bool ok() const { return status == Status::Ok; }
  std::optional<double> median(Metric metric) const {
    return values[metric] ? std::optional(values[metric]->median)
                          : std::nullopt;
  }
  /// Returns the logarithm of `metric` in each sample where it is positive.
  std::vector<double> logValues(Metric metric) const;
};

/// Returns a summary of each cell, sorted by workload, then variant, then size.
/// Workloads and variants keep the order in which they first appear.
std::vector<CellSummary> summarize(const Results &results);
std::vector<CellSummary> summarize(const Results &&) = delete;
/// Like `summarize`, but drops the times if the user did not request time.
std::vector<CellSummary> summarizeForGate(const Results &results);

/// Fails, with the cause, unless some cell of the results at `path` is ok.
llvm::Error requireUsableCell(llvm::ArrayRef<CellSummary> cells,
                              llvm::StringRef path);

/// Splits `items` between each two neighbours that do not `belongTogether`.
template <typename T, typename Predicate>
std::vector<llvm::ArrayRef<T>> groupAdjacent(llvm::ArrayRef<T> items,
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
