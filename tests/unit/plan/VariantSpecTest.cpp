// Tests of the spellings of variants.

#include "bench/plan/VariantSpec.h"

#include <gtest/gtest.h>

using namespace slotbench;
using Words = std::vector<std::string>;

TEST(VariantSpec, EqualsSignsInAPipelineAreItsOwn) {
  VariantSpec variant = cantFail(parseVariant(" a/b = pipeline:p{x=1},cse "));
  EXPECT_EQ(variant.kind, VariantSpec::Pipeline);
  EXPECT_EQ(variant.label, "a:b");
  EXPECT_EQ(variant.body, "p{x=1},cse");
}

TEST(VariantSpec, ABuiltInVariantMayHaveALabel) {
  VariantSpec variant = cantFail(parseVariant("again=fused"));
  EXPECT_EQ(variant.label, "again");
  EXPECT_EQ(variant.body, "fused");
}

TEST(VariantSpec, AToolsPathIsRelativeToTheSuiteAndItsSpellingIsNot) {
  VariantSpec variant =
      cantFail(parseVariant("t=tool:bin/opt '--x=a b' $y", "my suites"));
  EXPECT_EQ(variant.command, (Words{"my suites/bin/opt", "--x=a b", "$y"}));
  EXPECT_EQ(cantFail(parseVariant(variant.spelling)).command, variant.command);
}

TEST(VariantSpec, EachMistakeIsNamed) {
  for (auto [spelling, cause] : {std::pair{"fuzed", "did you mean 'fused'"},
                                 {"", "the choices are"},
                                 {"pipeline:p{x=1}", "needs a label"},
                                 {"=tool:opt", "needs a label"},
                                 {"t=tool:  ", "nothing to run"},
                                 {"fused@/no/such/build", "/no/such/build"},
                                 {"a\nb=fused", "one line"}}) {
    std::string message = toString(parseVariant(spelling).takeError());
    EXPECT_NE(message.find(cause), std::string::npos) << message;
  }
}

TEST(VariantTraits, FollowTheTableWhateverTheLabelOrBuild) {
  EXPECT_TRUE(traitsOf("old=upstream@/gone").isBaseline);
  EXPECT_FALSE(traitsOf("upstream=fused").isBaseline);
  EXPECT_TRUE(traitsOf("copy=clone").isReference);
}

TEST(VariantTraits, APipelineOrAToolHasTheWorkOfItsPasses) {
  EXPECT_EQ(traitsOf("mem2reg=pipeline:cse").work, Work::Unknown);
  EXPECT_EQ(traitsOf("t=tool:/sroa/opt --load=/mem2reg/a.so --cse").work,
            Work::Unknown);
  EXPECT_EQ(traitsOf("t=tool:fir-opt --mem2reg").work, Work::Slots);
  EXPECT_EQ(traitsOf("p=pipeline:sroa,mem2reg").work, Work::Bytes);
}
