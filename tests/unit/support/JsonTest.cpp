// The JSON reader, and the formatting of numbers and commands.

#include "bench/support/Json.h"
#include "bench/support/Format.h"
#include "bench/support/Shell.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

static std::string problemWith(StringRef text) {
  return toString(JsonDocument::parse(text, "f").takeError());
}

TEST(Json, ASyntaxErrorNamesTheFileAndLine) {
  EXPECT_TRUE(StringRef(problemWith("{\n\"a\": 1,\n}"))
                  .starts_with("f: not valid JSON: parse error at line 3"));
  EXPECT_EQ(problemWith(" \n"), "f: the file is empty");
}

TEST(Json, AByteOrderMarkCrlfAndAllowedCommentsChangeNothing) {
  StringRef text = "\xEF\xBB\xBF{\r\n// why\r\n\"a\": 1}\r\n";
  JsonDocument document =
      cantFail(JsonDocument::parse(text, "f", {.allowComments = true}));
  EXPECT_EQ(document.root().count("a"), 1u);
  EXPECT_NE(problemWith(text), "");
}

TEST(Json, ACountMayHaveAPointButNoFraction) {
  JsonDocument document =
      cantFail(JsonDocument::parse(R"({"a": 64.0, "b": 64.5})", "f"));
  EXPECT_EQ(document.root().count("a"), 64u);
  EXPECT_FALSE(document.root().count("b"));
}

TEST(Json, InputPastALimitIsRefused) {
  EXPECT_EQ(problemWith(std::string(1000000, '[')),
            "f: nested more than 64 levels deep");
  std::string wide = "{";
  for (unsigned key = 0; key <= kMaxJsonKeys; ++key)
    wide += "\"" + std::to_string(key) + "\": 0,";
  EXPECT_EQ(problemWith(wide), "f: an object has more than 4096 keys");
}

TEST(Json, AKeyThatStandsTwiceIsRefused) {
  EXPECT_EQ(problemWith(R"({"a": 1, "a": 2})"),
            "f: the key 'a' stands twice in one object");
}

TEST(Json, TheFirstProblemIsReportedWithItsPlace) {
  JsonDocument document =
      cantFail(JsonDocument::parse(R"({"a": [{}, {"sead": "x"}]})", "f"));
  JsonObject second = document.root().objects("a").at(1);
  second.allowOnly({"seed"});
  EXPECT_FALSE(second.number("sead"));
  EXPECT_EQ(toString(document.takeError()),
            "f: a[1]: unknown key 'sead' (did you mean 'seed'?); the choices "
            "are: seed");
}

TEST(Json, WhatIsPrintedHoldsNoCommandForARunner) {
  std::string text = dumpJson({{"name", "##[error]"}});
  EXPECT_EQ(text.find("##["), std::string::npos);
  EXPECT_EQ(cantFail(JsonDocument::parse(text, "f")).root().string("name"),
            "##[error]");
}

TEST(Format, NumbersKeepThreeDigitsAcrossUnits) {
  EXPECT_EQ(formatTime(850), "850 ns");
  EXPECT_EQ(formatTime(12340), "12.3 us");
  EXPECT_EQ(formatTime(999999), "1.00 ms");
  EXPECT_EQ(formatBytes(1536), "1.50 KiB");
  EXPECT_EQ(formatLargeCount(4096), "4,096");
  EXPECT_EQ(formatLargeCount(270483509), "270 M");
  EXPECT_EQ(formatRatio(1200.4), "1,200x");
  EXPECT_EQ(formatChange(0.052), "+5.2%");
  EXPECT_EQ(formatChange(-0.0004), "-0.04%");
}

TEST(Shell, WordsThatAShellWouldReadAreQuoted) {
  EXPECT_EQ(shellCommand({"a=b", "", "it's $(x);"}),
            R"(a=b '' 'it'\''s $(x);')");
}
