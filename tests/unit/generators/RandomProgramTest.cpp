// That random programs hold every construct, and shrink by being cut short.

#include "tests/unit/generators/Text.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace slotbench;

static std::string programOf(uint64_t seed, uint64_t size,
                             SlotDialect dialect = SlotDialect::LLVM) {
  return textOf({kRandomFamily.str(), size, seed, dialect});
}

static int programsWith(StringRef part, SlotDialect dialect) {
  int count = 0;
  for (uint64_t seed = 1; seed <= 200; ++seed)
    count += StringRef(programOf(seed, 32, dialect)).contains(part);
  return count;
}

TEST(RandomPrograms, OftenHaveEachRegionOpAndSometimesNone) {
  for (StringRef part :
       {"scf.for ", "scf.if", "scf.while", "scf.index_switch",
        "scf.execute_region", "scf.forall", "scf.parallel", "scf.reduce(",
        "affine.for", "affine.if", "affine.parallel", "iter_args", "cf.switch",
        "call @touch"})
    EXPECT_GE(programsWith(part, SlotDialect::MemRef), 10) << part.str();
  EXPECT_LE(programsWith("scf.", SlotDialect::MemRef), 180);
}

TEST(RandomPrograms, OftenHaveEachKindOfAccess) {
  for (StringRef part :
       {"memset", "memcpy", "memmove", "getelementptr", "lifetime.end",
        "dbg.declare", "load volatile", "x !llvm.ptr", "x f64", "x vector"})
    EXPECT_GE(programsWith(part, SlotDialect::LLVM), 10) << part.str();
}

TEST(RandomPrograms, OftenHavePoisonLayoutsAndAggregates) {
  for (StringRef part :
       {"llvm.mlir.poison", "data_layout = \"E", "dlti.endianness", "-A5",
        "-ni:", "p:32:32", "addrspacecast", "x !llvm.struct", "x !llvm.array",
        "insertvalue", "i1, !llvm.ptr", ": !llvm.ptr):", "@callee"})
    EXPECT_GE(programsWith(part, SlotDialect::LLVM), 3) << part.str();
}

TEST(RandomPrograms, OftenHaveEachAccessOfABuffer) {
  for (StringRef part : {"affine.load", "affine.store", "memref.subview",
                         "memref.copy", "vector.transfer_read",
                         "vector.transfer_write", "vector.load", "ub.poison"})
    EXPECT_GE(programsWith(part, SlotDialect::MemRef), 3) << part.str();
}

TEST(RandomPrograms, HaveForeignOpsOnlyIfAsked) {
  EXPECT_EQ(programsWith("foreign.", SlotDialect::LLVM), 0);
  EXPECT_TRUE(StringRef(textOf({.family = kRandomFamily.str(),
                                .settings = {{kForeignSetting.str(), 1}}}))
                  .contains("foreign.var"));
}

TEST(RandomPrograms, BeginAlikeAtEverySize) {
  auto sharedStart = [](const std::string &a, const std::string &b) {
    return mismatch(a, b).first - a.begin();
  };
  for (uint64_t seed = 1; seed <= 50; ++seed) {
    std::string whole = programOf(seed, 200);
    EXPECT_LT(sharedStart(programOf(seed, 5), whole),
              sharedStart(programOf(seed, 50), whole));
  }
}
