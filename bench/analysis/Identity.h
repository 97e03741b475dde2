// What makes two measurements the same cell, and what lets their figures be
// compared. `ab`, `compare` and `history` all follow these rules.

#ifndef SLOTBENCH_ANALYSIS_IDENTITY_H
#define SLOTBENCH_ANALYSIS_IDENTITY_H

#include "bench/results/Results.h"

#include "llvm/ADT/StringMap.h"

namespace slotbench {

/// Gives one hash to all samples of an input: those that share a hash, or are
/// linked by earlier samples that do.
class InputHashes {
public:
  uint64_t hashOf(const Sample &sample);

private:
  llvm::StringMap<uint64_t> known;
};

bool haveSameInput(const Sample &a, const Sample &b);

/// The key of the cell in every run that has its input. A file's size is left
/// out, since it is counted, and another release may count differently.
CellKey stableKeyOf(const Sample &sample);

/// Something that must be equal for two figures to be compared.
enum class Condition : uint8_t { Input, Method, Machine, Toolchain };

inline constexpr Condition kConditions[] = {Condition::Input, Condition::Method,
                                            Condition::Machine,
                                            Condition::Toolchain};

bool dependsOn(Metric metric, Condition condition);

/// The metric that says how much of its job a variant left undone.
inline Metric workLeftMetric(Work work) {
  return work == Work::Bytes ? Metric::BytesLeft : Metric::SlotsLeft;
}

/// Whether a gate judges `metric` for a variant with this kind of work.
bool isGated(Metric metric, Work work);

/// A tool's peak RSS beyond that of its run on an empty module. Never zero.
double netRss(double peak, double empty);
/// A smaller change in net RSS may be no more than library code paged in.
constexpr double kLeastRssChange = 8 << 20;

} // namespace slotbench

#endif // SLOTBENCH_ANALYSIS_IDENTITY_H
