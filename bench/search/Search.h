// Searches motifs (small random patterns of IR, repeated to any size) for those
// on which the instruction count of a variant (a pass or tool) grows faster
// than the size of its input and output. Each motif that is found is reduced.

#ifndef SLOTBENCH_SEARCH_SEARCH_H
#define SLOTBENCH_SEARCH_SEARCH_H

#include "bench/scale/Scale.h"

namespace slotbench {

struct SearchOptions {
  uint64_t firstSeed = 1;
  /// The search ends at the first of these three limits that it reaches.
  uint64_t maxMotifs = UINT64_MAX;
  double maxMinutes = 10;
  uint64_t maxFindings = UINT64_MAX;
  double maxExponent = kDefaultMaxExponent;
};

/// A motif on which the variant grows too fast or fails, with no part that
/// could be left out.
struct SteepMotif {

  /// A line for the motif's layout, and one for each part.
  std::vector<std::string> description;
  /// A sentence that says how the variant grows or fails on the motif.
  std::string symptom;
  Workload workload;
  std::vector<uint64_t> sizes;
};

struct SearchResult {
  uint64_t motifsMeasured = 0;
  /// Why the variant could not take some motif, if it could not.
  std::string whyUnsupported;
  /// The smallest first.
  std::vector<SteepMotif> findings;
};

/// Uses all cores, and shows progress. When the time is up, each thread still
/// ends the measurement that it has begun.
SearchResult searchMotifs(const VariantSpec &variant, const Plan &plan,
                          const SearchOptions &options);

} // namespace slotbench

#endif // SLOTBENCH_SEARCH_SEARCH_H
