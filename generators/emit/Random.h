// Seeded choices that are the same on every platform. The standard fixes the
// engine's output, but not that of its distributions or of std::shuffle.

#ifndef SLOTBENCH_GENERATORS_EMIT_RANDOM_H
#define SLOTBENCH_GENERATORS_EMIT_RANDOM_H

#include "llvm/ADT/STLExtras.h"

#include <cstdint>
#include <random>

namespace slotbench::gen {

class Random {
public:
  explicit Random(uint64_t seed) : engine(seed) {}

  uint64_t below(uint64_t bound) { return engine() % bound; }
  bool oneIn(uint64_t count) { return below(count) == 0; }
  int32_t word() { return static_cast<int32_t>(engine()); }

  template <typename Range>
  auto pick(const Range &choices) {
    return std::begin(choices)[below(std::size(choices))];
  }

  template <typename Range>
  void shuffle(Range &range) {
    llvm::shuffle(std::begin(range), std::end(range), engine);
  }

private:
  std::mt19937_64 engine;
};

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_RANDOM_H
