// The atlas: a table of how the cost of MLIR's common passes grows with input
// size. A cell is one pass in one release on one shape (a built-in template of
// IR). It is steep if its cost grows faster than `slotbench scale` allows.

#ifndef SLOTBENCH_SCALE_ATLAS_H
#define SLOTBENCH_SCALE_ATLAS_H

#include "bench/plan/Plan.h"

#include <map>

namespace slotbench {

struct AtlasCell {
  std::string release, pass, shape;
  /// A class of growth, or the limit that the pass ran into. Empty if the
  /// release or the pass refused the shape.
  std::string growth;
  std::optional<double> exponent;
  uint64_t size = 0; ///< The largest that was measured.
  bool isSteep = false;
  /// For a steep cell: the function to blame, and how to measure it again.
  std::string function, command;
};

struct Atlas {
  /// The `--version` text of each release's program.
  std::map<std::string, std::string> versions;
  std::vector<AtlasCell> cells;

  /// Adds the cells of `newer`, replacing any of equal release, pass and shape.
  void update(const Atlas &newer);
};

std::vector<std::string> atlasPassNames();

/// The workloads of `plan` are shapes, and its variant is a tool with no pass.
/// `passes` are some of `atlasPassNames()`.
llvm::Expected<Atlas> measureAtlas(const Plan &plan,
                                   llvm::ArrayRef<std::string> passes);

/// A folder with no atlas gives an empty one.
llvm::Expected<Atlas> readAtlas(llvm::StringRef folder);
/// Writes atlas.json, and the page atlas.md.
llvm::Error writeAtlas(llvm::StringRef folder, const Atlas &atlas);
void printSteepPairs(llvm::raw_ostream &out, const Atlas &atlas);

} // namespace slotbench

#endif // SLOTBENCH_SCALE_ATLAS_H
