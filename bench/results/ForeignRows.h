// Plain Google Benchmark files, old and new, as samples.

#ifndef SLOTBENCH_RESULTS_FOREIGNROWS_H
#define SLOTBENCH_RESULTS_FOREIGNROWS_H

#include "bench/results/Results.h"

namespace slotbench {

/// A figure of any row, ours or not. A time is in nanoseconds.
std::optional<double> readFigure(const JsonObject &row, const MetricInfo &info);

Context readForeignContext(const JsonObject &object);

/// A row of a plain file, before its neighbours say which benchmark it is of.
struct ForeignRow {
  Sample sample;
  /// Such as "mean", or empty for a repetition. The old schema does not say.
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
