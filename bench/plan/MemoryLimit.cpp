// Parses memory limits, and works out how many child processes fit in memory.

#include "bench/plan/MemoryLimit.h"
#include "bench/support/Errors.h"
#include "bench/support/Resources.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

uint64_t slotbench::defaultMemoryLimit() { return usableMemoryBytes() / 4 * 3; }

Expected<uint64_t> slotbench::parseMemoryLimit(StringRef text) {
  StringRef number =
      text.trim().take_while([](char c) { return isDigit(c) || c == '.'; });
  std::string unit = text.trim().drop_front(number.size()).ltrim().lower();
  double bytes = 0;
  if (!number.getAsDouble(bytes))
    for (std::string prefix : {"", "k", "m", "g", "t"}) {
      if (is_contained({prefix, prefix + "b", prefix + "ib"}, unit) &&
          bytes >= (1 << 20) && bytes < std::ldexp(1, 60))
        return uint64_t(bytes);
      bytes *= 1024;
    }
  return fail("'{0}' is no memory limit; write a size of at least 1M, such as "
              "512M or 1.5G",
              text);
}

unsigned slotbench::workersThatFit(uint64_t irBytes, uint64_t memoryBytes) {
  // This factor allows for loading bytecode, the densest form, and one clone.
  constexpr uint64_t residentBytesPerIrByte = 40;
  // What a child needs with no IR: MLIR, plus Valgrind or the JIT.
  constexpr uint64_t emptyWorkerBytes = 256 << 20;
  return std::clamp<uint64_t>(
      memoryBytes / (emptyWorkerBytes + irBytes * residentBytesPerIrByte), 1,
      usableCores());
}
