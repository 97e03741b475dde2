// Plain Google Benchmark files, old and new, as samples.

#ifndef SLOTBENCH_RESULTS_FOREIGNROWS_H
#define SLOTBENCH_RESULTS_FOREIGNROWS_H

#include "bench/results/Results.h"

namespace slotbench {

/// A figure of any row, ours or not. A time is in nanoseconds.
std::optional<double> readFigure(const JsonObject &row, const MetricInfo &info);

Context readForeignContext(const JsonObject &object);

/// Collects rows. Repetitions become samples. A benchmark that has only
/// aggregates gets one sample: its median, or else its mean.
class ForeignRows {
public:
  void add(const JsonObject &row);
  void moveTo(std::vector<Sample> &samples);

private:
  /// From least to most telling.
  enum class Source : uint8_t { Mean, Median, Repetition };
  std::vector<std::pair<Source, Sample>> rows;
};

} // namespace slotbench

#endif // SLOTBENCH_RESULTS_FOREIGNROWS_H
