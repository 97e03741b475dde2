// Decides when measurements from different runs are of the same cell (workload,
// size and variant), and when `ab`, `compare` and `history` may compare them.

#ifndef SLOTBENCH_ANALYSIS_IDENTITY_H
#define SLOTBENCH_ANALYSIS_IDENTITY_H

#include "bench/results/Results.h"

#include "llvm/ADT/StringMap.h"

namespace slotbench {

/// Gives all samples of an input one hash. A sample records a hash of the
/// input's IR, and maybe one of its exact text. Samples have the same input if
/// they share either hash, directly or through a sample seen earlier.
class InputHashes {
public:
  uint64_t hashOf(const Sample &sample);

private:
  llvm::StringMap<uint64_t> known;
};

bool haveSameInput(const Sample &a, const Sample &b);

/// Returns a key that names the sample's cell in any run. An input file's size
/// is left out, since slotbench releases may count its slots differently.
CellKey stableKeyOf(const Sample &sample);

/// Something that must be equal for two measurements to be compared.
enum class Condition : uint8_t { Input, Method, Machine, Toolchain };

inline constexpr Condition kConditions[] = {Condition::Input, Condition::Method,
                                            Condition::Machine,
                                            Condition::Toolchain};

bool dependsOn(Metric metric, Condition condition);

/// Returns the metric that says how much a variant left unpromoted.
inline Metric workLeftMetric(Work work) {
  return work == Work::Bytes ? Metric::BytesLeft : Metric::SlotsLeft;
}

/// Whether regression checks judge `metric` for a variant that does `work`.
bool isGated(Metric metric, Work work);

/// Returns a tool's peak RSS less its RSS on an empty module, at least 1 MiB.
double netRss(double peak, double empty);
/// A smaller change in net RSS may be no more than library code paged in.
constexpr double kLeastRssChange = 8 << 20;

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_IDENTITY_H
