// Tests of finding the passes in a pipeline's text and in a tool's timing
// report.

#include "bench/measure/ToolPasses.h"

#include <gtest/gtest.h>

using namespace slotbench;

TEST(PassList, OptionsMayHoldAnySeparator) {
  std::vector<ListedPass> passes = listPasses(
      "builtin.module(\n  cse,\n  func.func(cse, p{a=f(x,y) b='}'}),"
      "unknown<(anonymous namespace)::P<a, b>>\n)\nerror: more, text");
  EXPECT_EQ(joinPassNames(passes),
            "cse,cse#2,p,unknown<(anonymous namespace)::P<a, b>>");
  EXPECT_EQ(passes.at(2).pipeline(),
            "builtin.module(func.func(p{a=f(x,y) b='}'}))");
}

TEST(PassList, APipelineThatAPassRunsIsCountedOnce) {
  ToolRun run = {.passSeconds = 8,
                 .passes = {{"Inliner", {}, 4},
                            {"Canonicalizer", {"func.func"}, 3},
                            {"CSE", {"func.func"}, 1}}};
  ToolTimes times = nameTimedPasses(
      run,
      listPasses("builtin.module(inline,gpu.module(sccp),func.func(cse))"));
  EXPECT_EQ(times.passes,
            (std::vector<PassCost>{{"inline", 4e9}, {"cse", 1e9}}));
  EXPECT_EQ(times.seconds, 5);
  EXPECT_EQ(nameTimedPasses(run, {}).passes.at(0).name, "Inliner");
}

TEST(PassList, GccsUnnamedNamespaceIsNoOption) {
  EXPECT_EQ(
      joinPassNames(listPasses("builtin.module(unknown<{anonymous}::P>)")),
      "unknown<{anonymous}::P>");
  EXPECT_EQ(dropPassOptions("Before {anonymous}::P: p{a=cse}").str(),
            "Before {anonymous}::P: p");
}
