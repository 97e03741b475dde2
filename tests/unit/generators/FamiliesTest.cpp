// What holds for every family, in every dialect that it has.

#include "tests/unit/generators/Text.h"

#include "llvm/Support/xxhash.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace slotbench;

static void forEachForm(function_ref<void(const Family &, ProgramSpec)> test) {
  for (const Family &family : getFamilies())
    for (SlotDialect dialect : {SlotDialect::LLVM, SlotDialect::MemRef}) {
      SCOPED_TRACE((family.name + " in " + dialectName(dialect)).str());
      if (family.supports(dialect))
        test(family, {.family = family.name.str(), .dialect = dialect});
    }
}

static size_t occurrences(const ProgramSpec &spec, StringRef part) {
  return StringRef(textOf(spec)).count(part);
}

static std::string errorOf(const ProgramSpec &spec) {
  std::string text;
  raw_string_ostream out(text);
  std::string message = toString(generate(spec, out));
  EXPECT_EQ(text, "");
  return message;
}

TEST(Families, HaveExactlyTheSlotsAskedFor) {
  forEachForm([](const Family &family, ProgramSpec spec) {
    if (family.sizeUnit != "slots")
      return;
    // Each field is a slot once the aggregates are split.
    StringRef slot = family.setupPipeline.empty() ? ".alloca" : "getelementptr";
    for (uint64_t slots : {1, 2, 3, 4, 5, 8, 9, 16, 101, 1024}) {
      spec.slots = slots;
      EXPECT_EQ(occurrences(spec, slot), std::max(slots, family.minSlots));
    }
  });
}

TEST(Families, ChangeTheirOrderWithTheSeedButNotTheirTotals) {
  forEachForm([](const Family &, const ProgramSpec &spec) {
    ProgramSpec other = spec;
    EXPECT_EQ(textOf(spec), textOf(other));
    for (other.seed = 2; other.seed < 6; ++other.seed) {
      EXPECT_NE(textOf(spec), textOf(other));
      EXPECT_EQ(totalsOf(spec), totalsOf(other));
    }
  });
}

TEST(Families, GainBlocksAndNothingElseFromTheBlocksParameter) {
  forEachForm([](const Family &, ProgramSpec spec) {
    auto expected = totalsOf(spec);
    expected["^"] += 77;
    expected[spec.dialect == SlotDialect::LLVM ? "llvm.br" : "cf.br"] += 77;
    spec.settings["blocks"] = 77;
    EXPECT_EQ(totalsOf(spec), expected);
  });
}

TEST(Families, GainOpsButNoAccessesOrBlocksFromTheOpsParameter) {
  forEachForm([](const Family &, const ProgramSpec &spec) {
    ProgramSpec padded = spec;
    padded.settings["ops"] = 1001;
    EXPECT_EQ(occurrences(padded, "\n"), occurrences(spec, "\n") + 1001);
    for (StringRef part : {".alloca", ".load", ".store", "^"})
      EXPECT_EQ(occurrences(padded, part), occurrences(spec, part));
  });
}

TEST(Families, ChangeTheirOrderWithTheShuffleButNotTheirTotals) {
  forEachForm([](const Family &, ProgramSpec spec) {
    spec.settings = {{"blocks", 10}, {"shuffle", 1}};
    ProgramSpec other = spec;
    other.settings["shuffle"] = 2;
    EXPECT_NE(textOf(spec), textOf(other));
    EXPECT_EQ(totalsOf(spec), totalsOf(other));
  });
}

TEST(Families, GrowLinearlyWithTheirSize) {
  forEachForm([](const Family &, ProgramSpec spec) {
    auto operandsAt = [&](uint64_t size) {
      spec.slots = size;
      return double(occurrences(spec, "%") + occurrences(spec, "^"));
    };
    EXPECT_NEAR(operandsAt(1024) / operandsAt(256), 4, 0.5);
  });
}

TEST(Families, RespondToEachOfTheirParameters) {
  forEachForm([](const Family &family, ProgramSpec spec) {
    // Without these, a family of one block would have nothing to shuffle.
    spec.settings["blocks"] = 10;
    for (const Parameter &parameter : family.parameters) {
      ProgramSpec changed = spec;
      changed.settings[parameter.name.str()] =
          parameter.defaultValue == parameter.min ? parameter.min + 3
                                                  : parameter.min;
      EXPECT_NE(textOf(changed), textOf(spec)) << parameter.name.str();
    }
  });
}

// Stored results name their input by a hash, so a change here is deliberate,
// and comes with a new baseline.
TEST(Families, HaveTheSameBytesOnEveryPlatform) {
  auto hashOf = [](const char *family) {
    return xxh3_64bits(textOf({.family = family}));
  };
  EXPECT_EQ(hashOf("diamonds"), 0x53e4bd7f56d2eca6U);
  EXPECT_EQ(hashOf("interpreter"), 0xcf82258d221c310eU);
  EXPECT_EQ(hashOf("scf-mixed"), 0x7dde78944c525428U);
  EXPECT_EQ(hashOf("random"), 0xea45533ed29374bU);
}

TEST(Families, LetTheChosenShareOfSlotsEscape) {
  for (uint64_t share : {0, 30, 100})
    EXPECT_EQ(occurrences({.family = "escaping",
                           .slots = 200,
                           .settings = {{"share", share}}},
                          "call @touch"),
              2 * share);
}

TEST(Families, RefuseBadRequestsAndSayWhatIsValid) {
  EXPECT_TRUE(
      StringRef(errorOf({.family = "dimonds"}))
          .starts_with("unknown family 'dimonds' (did you mean 'diamonds'?); "
                       "the choices are: straight-line, "));
  EXPECT_EQ(
      errorOf({.family = "loops", .slots = 0}),
      "loops: a size of 0 is out of range; --slots goes from 1 to 10000000");
  EXPECT_EQ(errorOf({.family = "inlined", .dialect = SlotDialect::MemRef}),
            "inlined has no memref form; its only dialect is llvm");
  EXPECT_EQ(
      errorOf({.family = "loops", .settings = {{"colour", 1}}}),
      "unknown loops parameter 'colour'; the choices are: width, blocks, ops, "
      "shuffle");
  EXPECT_EQ(errorOf({.family = "scf-deep", .settings = {{"depth", 1025}}}),
            "scf-deep: depth=1025 is out of range; it goes from 1 to 1024");
  EXPECT_EQ(
      errorOf(
          {.family = "sparse", .slots = 1000000, .settings = {{"gap", 101}}}),
      "sparse: a size of 1000000 times gap=101 is past the limit of 100000000; "
      "lower one of them");
}

TEST(Settings, AreWholeNumbersOfWhichTheLastCounts) {
  EXPECT_EQ(cantFail(parseSettings({"depth=2", " ops = 010", "depth=3"})),
            (Settings{{"depth", 3}, {"ops", 10}}));
  for (const char *bad : {"depth", "depth=", "=3", "depth=-1", "depth=1.5",
                          "ops=1,000", "ops=99999999999999999999"})
    EXPECT_TRUE(errorToBool(parseSettings({bad}).takeError())) << bad;
}
