// Tests of reading Callgrind's profiles.

#include "bench/measure/Callgrind.h"

#include <gtest/gtest.h>

using namespace slotbench;

static const std::string profileText = R"(# callgrind format
version: 1
events: Ir
summary: 112

ob=/lib/libX.so
fn=outer(int)
0 5
cfn=0x00000000000012f0
calls=2 0
0 100
+1 7

fn=0x00000000000012f0
0 100

totals: 112
)";

TEST(Callgrind, AFunctionIsNotChargedForItsCallees) {
  std::string errors = profileText;
  Profile profile = takeProfile(errors).value_or(Profile());
  EXPECT_EQ(profile.instructions, 112u);
  std::map<std::string, uint64_t> expected = {{"outer(int)", 12},
                                              {"libX.so+0x12f0", 100}};
  EXPECT_EQ(profile.heaviestFunctions(), expected);
  ProfiledCall call = profile.functions["outer(int)"].calls["libX.so+0x12f0"];
  EXPECT_EQ(call.count, 2u);
  EXPECT_EQ(call.instructions, 100u);
}

TEST(Callgrind, TheProgramsOwnMessagesAreLeft) {
  std::string errors = "one\n" + profileText + "two" + profileText;
  EXPECT_TRUE(takeProfile(errors));
  EXPECT_TRUE(takeProfile(errors));
  EXPECT_EQ(errors, "one\n\ntwo\n");
}

TEST(Callgrind, AProfileThatWasCutShortIsNone) {
  std::string errors = profileText.substr(0, 90);
  EXPECT_FALSE(takeProfile(errors));
}
