// The oracle's protocol, and the logic that turns assessments into faults.

#include "bench/check/Check.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace slotbench;

static std::vector<std::string> kindsOfFaults(Assessment own,
                                              Assessment rivals) {
  std::vector<std::string> kinds;
  for (const Fault &fault :
       findFaults({}, {.assessments = {std::move(own), std::move(rivals)}},
                  {{.label = "own"}, {.label = "rival"}}, /*hasRival=*/true))
    kinds.push_back(fault.kind.str());
  return kinds;
}

static Assessment leaving(uint64_t slots, uint64_t blockArguments) {
  return {Status::Ok, "", slots, blockArguments};
}

TEST(Protocol, CarriesAnyBytes) {
  const std::string bytecode("ML\xefR\0 12 \n", 10);
  std::string bytes;
  raw_string_ostream out(bytes);
  writeTrial(out, {bytecode,
                   "",
                   {{Candidate::Pipeline, "7 cse"}, {Candidate::Output, ""}}});
  StringRef rest = bytes;
  std::optional<Trial> trial = takeTrial(rest);
  ASSERT_TRUE(trial);
  EXPECT_EQ(trial->input, bytecode);
  ASSERT_EQ(trial->candidates.size(), 2U);
  EXPECT_EQ(trial->candidates[0].text, "7 cse");
  EXPECT_EQ(trial->candidates[1].kind, Candidate::Output);
  EXPECT_EQ(rest, "");
}

TEST(Protocol, TakesNoAssessmentThatWasCutShort) {
  std::string bytes;
  raw_string_ostream out(bytes);
  writeAssessment(out, {Status::WrongResult, "differs", 12, 345});
  for (size_t length = 0; length < bytes.size(); ++length) {
    StringRef start = StringRef(bytes).take_front(length);
    EXPECT_FALSE(takeAssessment(start)) << length;
  }
  StringRef whole = bytes;
  EXPECT_EQ(takeAssessment(whole)->blockArguments, 345U);
}

TEST(Faults, IncludeAnOutputWorseThanTheRivals) {
  const std::vector<std::string> none, worse = {"worse-output"};
  EXPECT_EQ(kindsOfFaults(leaving(2, 0), leaving(1, 5)), worse);
  EXPECT_EQ(kindsOfFaults(leaving(1, 6), leaving(1, 5)), worse);
  EXPECT_EQ(kindsOfFaults(leaving(1, 5), leaving(1, 5)), none);
  EXPECT_EQ(kindsOfFaults(leaving(0, 9), leaving(1, 5)), none);
}

TEST(Faults, OweNothingToARivalThatIsWrong) {
  EXPECT_TRUE(kindsOfFaults(leaving(2, 0), {Status::WrongResult}).empty());
}

TEST(Faults, IncludeEveryStatusButOkAndUnsupported) {
  EXPECT_TRUE(kindsOfFaults({Status::Unsupported}, leaving(0, 0)).empty());
  for (Status status : {Status::Timeout, Status::OutOfMemory, Status::Crash,
                        Status::InvalidIr, Status::WrongResult})
    EXPECT_EQ(kindsOfFaults({status}, leaving(0, 0)),
              std::vector{nameOf(status).str()});
}

TEST(RandomPrograms, DependOnTheirSeedAloneAndNotOnWhereTheRunBegan) {
  Group group = {{.family = kRandomFamily.str(), .seed = 1}, {8, 16}};
  Subject sixth = randomProgramsOf(group, 10, /*mixDialects=*/true).subjects[5];
  group.workload.seed = 6;
  Subject alone = randomProgramsOf(group, 1, /*mixDialects=*/true).subjects[0];
  EXPECT_EQ(sixth.workload, alone.workload);
  EXPECT_EQ(sixth.size, alone.size);
  EXPECT_EQ(alone.workload.dialect, SlotDialect::MemRef);
}
