// Tests of limits on memory.

#include "bench/plan/MemoryLimit.h"
#include "bench/support/Resources.h"

#include <gtest/gtest.h>

using namespace slotbench;

TEST(MemoryLimit, UnitsArePowersOfTwoInAnyCase) {
  for (const char *text :
       {"1536M", "1.5g", " 1.5 GiB ", "1572864kB", "1610612736"})
    EXPECT_EQ(cantFail(parseMemoryLimit(text)), uint64_t(1536) << 20) << text;
}

TEST(MemoryLimit, AmbiguousAndAbsurdSizesAreRefused) {
  for (const char *text : {"", "512", "1,5G", "-1G", "4X", "G", "9999999999T"})
    EXPECT_TRUE(errorToBool(parseMemoryLimit(text).takeError())) << text;
}

TEST(MemoryLimit, SmallInputsGetEveryCoreAndHugeOnesTakeTurns) {
  constexpr uint64_t gibibyte = 1 << 30;
  EXPECT_EQ(workersThatFit(1 << 20, 1024 * gibibyte), usableCores());
  EXPECT_EQ(workersThatFit(0, gibibyte / 4), 1u);
  // A million slots: each worker peaks at 13 GiB.
  EXPECT_EQ(workersThatFit(gibibyte, 18 * gibibyte), 1u);
}
