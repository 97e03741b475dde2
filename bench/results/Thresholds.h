// How large a change must be to matter, by metric and workload.

#ifndef SLOTBENCH_RESULTS_THRESHOLDS_H
#define SLOTBENCH_RESULTS_THRESHOLDS_H

#include "bench/results/Metrics.h"
#include "bench/support/Json.h"

#include <map>

namespace slotbench {

/// The thresholds that someone set. In a suite file or a results file:
///
///   {"time": 5, "exponent": 0.1, "workloads": {"diamonds": {"time": 10}}}
struct Thresholds {
  struct Set {
    PerMetric<double> percent;
    /// The allowed rise in the k of cost ~ size^k. It is not a percentage.
    std::optional<double> exponent;

    /// Returns the threshold of `metric`, or its default, as a fraction of 1.
    double fractionOf(Metric metric) const;
    void setAllCosts(double value);
    void overrideWith(const Set &other);
    bool operator==(const Set &) const = default;
  };

  Set general;
  /// By the name of a workload, or of its family.
  std::map<std::string, Set, std::less<>> byWorkload;

  /// Returns a workload's thresholds. Those set for the workload override those
  /// for its family (built-in generator), which override `general`.
  Set of(llvm::StringRef workload, llvm::StringRef family) const;
  /// Takes over every threshold that `other` sets.
  void overrideWith(const Thresholds &other);
  /// Makes `set` hold for every workload, as `--threshold` does.
  void overrideEverywhere(const Set &set);

  bool operator==(const Thresholds &) const = default;
};

/// Reads a value of `--threshold` into `set`: `PERCENT` for every cost, or
/// `NAME=VALUE` for one threshold.
llvm::Error parseThreshold(llvm::StringRef text, Thresholds::Set &set);
/// Returns the values of `--threshold` that would give `set`.
std::vector<std::string> spellThresholds(const Thresholds::Set &set);

/// Reads thresholds from JSON. Errors are recorded in the document of `object`.
Thresholds readThresholds(const JsonObject &object);
/// Reads one set of thresholds, as in a suite file's entry for a workload.
Thresholds::Set readThresholdSet(const JsonObject &object);
Json toJson(const Thresholds &thresholds);

} // namespace slotbench

#endif // SLOTBENCH_RESULTS_THRESHOLDS_H
