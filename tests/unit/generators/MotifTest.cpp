// Tests of drawing, mutating and shrinking motifs.

#include "generators/motif/Mutation.h"
#include "tests/unit/generators/Text.h"

#include <gtest/gtest.h>

#include <set>

using namespace llvm;
using namespace slotbench;
using namespace slotbench::gen;

TEST(Motif, SettingsGiveTheSameMotifBack) {
  MotifPool pool(1);
  for (int round = 0; round < 300; ++round) {
    MotifCode code = pool.next();
    pool.offer(code, "rounds", round);
    std::string comment = "// " + join(describe(Motif(code)), "\n// ");
    std::string text =
        textOf({.family = "motif", .slots = 3, .settings = settingsOf(code)});
    EXPECT_TRUE(StringRef(text).starts_with(comment + "\nllvm.func")) << text;
  }
}

TEST(Motif, ThePoolMutatesTheMotifWithTheHighestCost) {
  MotifPool pool(1);
  pool.offer({"1", "11111"}, "cost", 1);
  pool.offer({"1", "22222"}, "cost", 3);
  pool.offer({"1", "33333"}, "cost", 2);
  std::set<std::string> parts;
  for (int round = 0; round < 100; ++round)
    for (const std::string &part : pool.next())
      parts.insert(part);
  EXPECT_TRUE(parts.contains("22222"));
  EXPECT_FALSE(parts.contains("11111") || parts.contains("33333"));
}

TEST(Motif, ShrinkingKeepsOnlyWhatIsNeeded) {
  auto loads = [](const MotifCode &code) {
    return any_of(Motif(code).accesses, [](const Motif::Access &access) {
      return access.kind == Motif::Access::Load;
    });
  };
  MotifPool pool(1);
  for (int round = 0; round < 20; ++round) {
    MotifCode code = shrinkMotif(pool.next(), loads);
    ASSERT_EQ(code.size(), 2u);
    EXPECT_EQ(describe(Motif(code)).back(), "A[i]: load x[i]");
    EXPECT_EQ(code[0].size() + code[1].size(), 2u);
  }
}
