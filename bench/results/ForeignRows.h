// Reads "foreign" rows as samples: those of a plain Google Benchmark file,
// which another program wrote.

#ifndef SLOTBENCH_RESULTS_FOREIGNROWS_H
#define SLOTBENCH_RESULTS_FOREIGNROWS_H

#include "bench/results/Results.h"

namespace slotbench {

/// Reads one metric from a row, ours or foreign. Times become nanoseconds.
std::optional<double> readFigure(const JsonObject &row, const MetricInfo &info);

Context readForeignContext(const JsonObject &object);

/// A foreign row as it was read, before `toSamples` assigns it to a benchmark.
struct ForeignRow {
  Sample sample;
  /// A statistic such as "mean", "" for a repetition, or unset if not stated.
  std::optional<std::string> aggregate;
  /// `family_index` and `per_family_instance_index`, or zeros.
  std::pair<uint64_t, uint64_t> registration;
  std::optional<uint64_t> repetition;
};

ForeignRow readForeignRow(const JsonObject &object);

/// Repetitions become samples. A benchmark that has only aggregates gets one
/// sample: its median, or else its mean. Benchmarks that share a name become
/// "NAME", "NAME #2" and so on.
std::vector<Sample> toSamples(std::vector<ForeignRow> rows);

} // namespace slotbench

#endif // SLOTBENCH_RESULTS_FOREIGNROWS_H
