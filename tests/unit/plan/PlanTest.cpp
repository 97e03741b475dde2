// Tests of suite files, and of the command line laid over them.

#include "bench/plan/Suite.h"
#include "bench/support/Files.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace slotbench;
using Names = std::vector<std::string>;
using Sizes = std::vector<uint64_t>;

namespace {

class Planning : public testing::Test {
protected:
  void SetUp() override {
    ASSERT_FALSE(sys::fs::createUniqueDirectory("slotbench", folder));
  }
  void TearDown() override {
    EXPECT_FALSE(sys::fs::remove_directories(folder));
  }

  std::string write(StringRef name, StringRef text = "module {}") {
    std::string path = (folder + "/" + name).str();
    cantFail(writeFile(path, [&](raw_ostream &out) { out << text; }));
    return path;
  }

  Expected<Plan> plan(StringRef suite, PlanOptions options = {}) {
    options.suite = write("suite.json", suite);
    return makePlan(options);
  }

  SmallString<64> folder;
};

} // namespace

static Names namesIn(Expected<Plan> plan) {
  if (!plan)
    return {toString(plan.takeError())};
  Names names;
  for (const CellGroup &group : plan->groups)
    names.push_back(group.workload.name);
  return names;
}

TEST_F(Planning, ASweepIsNamedByWhatVaries) {
  EXPECT_EQ(namesIn(plan(R"({"workloads": [
    {"family": "scf-nest", "set": {"depth": [2, 4], "width": 3}},
    {"family": "loops", "set": {"width": 3}} // Alone, so plainly named.
  ]})")),
            (Names{"scf-nest[depth=2]", "scf-nest[depth=4]", "loops"}));
}

TEST_F(Planning, AnOptionFoldsASweep) {
  EXPECT_EQ(
      namesIn(plan(R"({"workloads": [{"family": "loops", "seed": [1, 2]}]})",
                   {.seed = 7})),
      Names{"loops"});
}

TEST_F(Planning, TheCommandLineBeatsAnEntryWhichBeatsTheSuite) {
  StringRef suite = R"({"slots": [8], "timeout": 3, "workloads": [
    {"family": "loops"}, {"family": "diamonds", "slots": [32, 16, 32]}]})";
  Plan own = cantFail(plan(suite));
  EXPECT_EQ(own.groups[0].sizes, Sizes{8});
  EXPECT_EQ(own.groups[1].sizes, (Sizes{16, 32}));
  EXPECT_EQ(own.limits.timeoutSeconds, 3);
  Plan told = cantFail(plan(suite, {.slots = {5}, .timeoutSeconds = 9}));
  EXPECT_EQ(told.groups[1].sizes, Sizes{5});
  EXPECT_EQ(told.limits.timeoutSeconds, 9);
}

TEST_F(Planning, ASettingGoesToTheFamiliesThatHaveIt) {
  Plan both = cantFail(
      makePlan({.families = {"scf-nest", "loops"}, .settings = {"depth=2"}}));
  EXPECT_EQ(both.groups[0].workload.settings, (Settings{{"depth", 2}}));
  EXPECT_TRUE(both.groups[1].workload.settings.empty());
}

TEST_F(Planning, ASuiteLosesTheFamiliesThatLackTheDialect) {
  EXPECT_EQ(namesIn(plan(R"({"workloads": [{"family": ["inlined", "loops"]}]})",
                         {.dialect = "memref"})),
            Names{"loops"});
}

TEST_F(Planning, FilesOfOneNameAreToldApartAndOneFileCountsOnce) {
  write("in/a/x.mlir");
  write("in/b/x.mlir");
  write("in/b/Y.LL");
  write("in/b/notes.txt");
  write("in/.git/z.mlir");
  EXPECT_EQ(namesIn(plan(R"({"workloads": [{"input": ["in", "in/b/../a"]}]})")),
            (Names{"a:x.mlir", "Y.LL", "b:x.mlir"}));
}

TEST_F(Planning, AnEntrysThresholdsGoToEachOfItsWorkloads) {
  Thresholds thresholds = cantFail(plan(R"({"thresholds": {"time": 3},
    "workloads": [{"family": "loops", "seed": [1, 2], "thresholds": {"time": 9}},
                  {"family": "diamonds"}]})"))
                              .thresholds;
  EXPECT_EQ(thresholds.of("loops[seed=2]", "loops").percent[Metric::Time], 9);
  EXPECT_EQ(thresholds.of("diamonds", "diamonds").percent[Metric::Time], 3);
}

TEST_F(Planning, EachMistakeNamesTheFileAndTheCause) {
  for (auto [entry, cause] : {
           std::pair{R"("famly": "loops")", "did you mean 'family'"},
           {R"("family": "lops")", "did you mean 'loops'"},
           {R"("family": "loops", "slots": [0])", "a size of 0"},
           {R"("family": "loops", "set": {"widht": 2})",
            "did you mean 'width'"},
           {R"("family": "loops", "input": "x.mlir")", "exactly one"},
           {R"("family": "loops", "variants": ["a=fused", "a=upstream"])",
            "share a label"},
           {R"("family": "loops", "slots": 4}, {"family": "loops")",
            "two workloads are called 'loops'"},
           {R"("input": "gone.mlir")", "gone.mlir"},
       }) {
    std::string message = toString(
        plan(std::string(R"({"workloads": [{)") + entry + "}]}").takeError());
    EXPECT_NE(message.find("suite.json"), std::string::npos) << message;
    EXPECT_NE(message.find(cause), std::string::npos) << message;
  }
}

TEST_F(Planning, ASweepOfBillionsIsRefused) {
  std::string settings = R"("last": 1)";
  for (int key = 0; key < 10; ++key)
    settings += formatv(R"(, "p{0}": [0,1,2,3,4,5,6,7,8,9])", key);
  std::string message = toString(
      plan(R"({"workloads": [{"family": "loops", "set": {)" + settings + "}}]}")
          .takeError());
  EXPECT_NE(message.find("limit of 10000 workloads"), std::string::npos);
}

TEST(BuiltInSuites, EachMakesAPlanAndTheFullOneHasEveryFamily) {
  for (const std::string &name : builtInSuiteNames())
    EXPECT_EQ(toString(makePlan({.suite = name}).takeError()), "");
  Names full = namesIn(makePlan({.suite = "full"}));
  for (const Family &family : getFamilies())
    EXPECT_TRUE(is_contained(full, family.name)) << family.name.str();
}
