// Reorders the blocks of a program's text, and draws the order of successors.

#ifndef SLOTBENCH_GENERATORS_EMIT_SHUFFLER_H
#define SLOTBENCH_GENERATORS_EMIT_SHUFFLER_H

#include "generators/emit/Random.h"

#include "llvm/Support/raw_ostream.h"

namespace slotbench::gen {

/// The program is written to `out`, and stays in `text` until it is complete.
class Shuffler {
public:
  explicit Shuffler(uint64_t seed) : random(seed) {}

  void openRegion() { blockStarts.emplace_back(); }
  /// Comes before the label of each block but a region's first.
  void beginBlock() { blockStarts.back().push_back(text.size()); }
  /// Comes before the region's closing brace, and shuffles its blocks.
  void closeRegion();

  /// Apart from the program's own, so that shuffling changes no other choice.
  Random random;
  std::string text;
  llvm::raw_string_ostream out{text};

private:
  /// For each open region.
  std::vector<std::vector<size_t>> blockStarts;
};

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_SHUFFLER_H
