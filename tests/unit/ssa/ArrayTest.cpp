// GrowingArray keeps its elements, however its storage changes.

#include "src/ssa/Array.h"

#include "llvm/ADT/Sequence.h"

#include <gtest/gtest.h>

#include <numeric>

using namespace slotbench::ssa;

TEST(GrowingArray, ElementsSurviveGrowingAndShrinking) {
  GrowingArray<uint32_t> array;
  for (uint32_t count : {1, 40, 3, 5000, 1, 100000, 1}) {
    uint32_t *added = array.append(count);
    std::iota(added, array.end(), array.size() - count);
    array.shrinkToFit();
  }
  EXPECT_EQ(array.size(), 105046U);
  EXPECT_TRUE(llvm::equal(array, llvm::seq(array.size())));
}

TEST(GrowingArray, ItCanBeRefilledAfterItsStorageIsFreed) {
  GrowingArray<uint32_t> array;
  array.append(100000);
  array.clearAndShrink();
  EXPECT_TRUE(array.empty());
  *array.append() = 7;
  EXPECT_EQ(array.back(), 7U);
}
