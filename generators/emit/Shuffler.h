// Reorders the blocks of a program's text, and draws the order of successors.

#ifndef SLOTBENCH_GENERATORS_EMIT_SHUFFLER_H
#define SLOTBENCH_GENERATORS_EMIT_SHUFFLER_H

#include "generators/emit/Random.h"

#include "llvm/Support/raw_ostream.h"

namespace slotbench::gen {

/// Buffers a program, so that its blocks can be reordered. What is written to
/// `out` collects in `text`.
class Shuffler {
public:
  explicit Shuffler(uint64_t seed) : random(seed) {}

  void openRegion() { blockStarts.emplace_back(); }
  /// Call this before writing the label of any block but a region's first.
  void beginBlock() { blockStarts.back().push_back(text.size()); }
  /// Shuffles the blocks of the innermost region. Call this before writing its
  /// closing brace.
  void closeRegion();

  /// The shuffler has its own generator, so that shuffling changes no other
  /// random choice in the program.
  Random random;
  std::string text;
  llvm::raw_string_ostream out{text};

private:
  /// For each open region, the offset in `text` of each block but the first.
  std::vector<std::vector<size_t>> blockStarts;
};

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_SHUFFLER_H
