// The oracle's protocol, and the logic that turns answers into faults.

#include "bench/check/Check.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace slotbench;

static std::vector<std::string> kindsOfFaults(OracleAnswer own,
                                              OracleAnswer rivals) {
  std::vector<std::string> kinds;
  for (const Fault &fault :
       findFaults({}, {.answers = {std::move(own), std::move(rivals)}},
                  {{.label = "own"}, {.label = "rival"}}, /*hasRival=*/true))
    kinds.push_back(fault.kind.str());
  return kinds;
}

static OracleAnswer leaving(uint64_t slots, uint64_t blockArguments) {
  return {Status::Ok, "", slots, blockArguments};
}

TEST(Protocol, CarriesAnyBytes) {
  const std::string bytecode("ML\xefR\0 12 \n", 10);
  std::string bytes;
  raw_string_ostream out(bytes);
  writeRecord(out, OracleRequest{bytecode,
                                 "",
                                 {{OutputSource::Pipeline, "7 cse"},
                                  {OutputSource::Output, ""}}});
  StringRef rest = bytes;
  OracleRequest request;
  ASSERT_TRUE(takeRecord(rest, request));
  EXPECT_EQ(request.input, bytecode);
  ASSERT_EQ(request.outputSources.size(), 2U);
  EXPECT_EQ(request.outputSources[0].text, "7 cse");
  EXPECT_EQ(request.outputSources[1].kind, OutputSource::Output);
  EXPECT_EQ(rest, "");
}

TEST(Protocol, TakesNoOracleAnswerThatWasCutShort) {
  std::string bytes;
  raw_string_ostream out(bytes);
  writeRecord(out, OracleAnswer{Status::WrongResult, "differs", 12, 345});
  // The oracle of release 0.1.0 writes these bytes.
  EXPECT_EQ(bytes, "12 wrong-result7 differs12 345 ");
  OracleAnswer read;
  for (size_t length = 0; length < bytes.size(); ++length) {
    StringRef start = StringRef(bytes).take_front(length);
    EXPECT_FALSE(takeRecord(start, read)) << length;
  }
  StringRef whole = bytes;
  ASSERT_TRUE(takeRecord(whole, read));
  EXPECT_EQ(read.blockArguments, 345U);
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
  CellGroup group = {{.family = kRandomFamily.str(), .seed = 1}, {8, 16}};
  TestProgram sixth =
      randomProgramsOf(group, 10, /*mixDialects=*/true).programs[5];
  group.workload.seed = 6;
  TestProgram alone =
      randomProgramsOf(group, 1, /*mixDialects=*/true).programs[0];
  EXPECT_EQ(sixth.workload, alone.workload);
  EXPECT_EQ(sixth.size, alone.size);
  EXPECT_EQ(alone.workload.dialect, SlotDialect::MemRef);
}
