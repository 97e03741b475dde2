// Describes each metric. Wherever regressions are checked, smaller is better.

#ifndef SLOTBENCH_RESULTS_METRICS_H
#define SLOTBENCH_RESULTS_METRICS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <array>
#include <optional>
#include <string>

namespace slotbench {

enum class Metric : uint8_t {
#define METRIC(id, ...) id,
#include "bench/results/Metrics.def"
};

enum class Unit : uint8_t { Nanoseconds, Bytes, Count };

enum class MetricKind : uint8_t {
  Noisy,   ///< A cost that differs from sample to sample, and by machine.
  Exact,   ///< A cost that is the same in every run with one toolchain.
  Quality, ///< A property of the output IR, under any toolchain.
  Note,    ///< Recorded, but never checked for regressions.
};

struct MetricInfo {
  Metric metric;
  llvm::StringLiteral key;
  llvm::StringLiteral name;
  Unit unit;
  MetricKind kind;
  double defaultThresholdPercent;

  bool isJudged() const { return kind != MetricKind::Note; }
  bool isCost() const {
    return kind == MetricKind::Noisy || kind == MetricKind::Exact;
  }
};

inline constexpr MetricInfo kMetrics[] = {
#define METRIC(id, key, name, unit, kind, threshold)                           \
  {Metric::id, key, name, Unit::unit, MetricKind::kind, threshold},
#include "bench/results/Metrics.def"
};

constexpr const MetricInfo &infoOf(Metric metric) {
  return kMetrics[static_cast<size_t>(metric)];
}

/// `value` with the unit of `metric`, such as "4.20 ms".
std::string formatValue(Metric metric, double value);

template <typename T>
class PerMetric {
public:
  std::optional<T> &operator[](Metric metric) {
    return values[static_cast<size_t>(metric)];
  }
  const std::optional<T> &operator[](Metric metric) const {
    return values[static_cast<size_t>(metric)];
  }
  bool operator==(const PerMetric &) const = default;

private:
  std::array<std::optional<T>, std::size(kMetrics)> values;
};

} // namespace slotbench

#endif // SLOTBENCH_RESULTS_METRICS_H
