// Tests of the order of a run and of what it records, with no processes.

#include "bench/measure/Runner.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace slotbench;
using Names = std::vector<std::string>;

namespace {

/// Logs what it is asked for. `upstream` times out on any size.
class FakeExecutor final : public Executor {
public:
  explicit FakeExecutor(Names &log) : log(log) {}

  Expected<Input> prepare(const CellGroup &group, uint64_t size,
                          const Plan &) override {
    return Input{.workload = group.workload, .slots = size, .bytecode = "ir"};
  }

  Sample time(const SampleRequest &request) override {
    Sample sample = describeCell(request.input, request.variant);
    log.push_back(sample.cell.name());
    if (request.variant.label == "upstream")
      sample.status = Status::Timeout;
    else
      sample.values[Metric::Time] = 1000;
    return sample;
  }

  void count(ArrayRef<SampleRequest> requests,
             function_ref<bool(size_t, Sample)> receive) override {
    for (auto [index, request] : enumerate(requests)) {
      Sample sample = describeCell(request.input, request.variant);
      log.push_back("count " + sample.cell.name());
      sample.values[Metric::PeakBytes] = 7;
      receive(index, sample);
    }
  }

private:
  Names &log;
};

class Running : public testing::Test {
protected:
  Expected<Results> run(Names variants, std::vector<uint64_t> sizes) {
    Plan plan = cantFail(makePlan({.families = {"loops"},
                                   .slots = std::move(sizes),
                                   .variants = std::move(variants),
                                   .samples = 2}));
    cantFail(runPlan(plan, /*oracle=*/nullptr, journal, FakeExecutor(log)));
    return journal.finish();
  }

  Names log;
  Journal journal = cantFail(Journal::open("", {}, EarlierResults::Refuse));
};

} // namespace

TEST_F(Running, VariantsTakeTurnsAndCountsComeLastAndReachEveryRow) {
  Results results = cantFail(run({"a=fused", "b=fused"}, {8}));
  EXPECT_EQ(log, (Names{"loops/a/8", "loops/b/8", "loops/a/8", "loops/b/8",
                        "count loops/a/8", "count loops/b/8"}));
  ASSERT_EQ(results.samples.size(), 4u);
  for (const Sample &sample : results.samples)
    EXPECT_EQ(sample.values[Metric::PeakBytes], 7);
}

TEST_F(Running, CellsThatTheJournalHasAreNotMeasuredAgain) {
  cantFail(run({"fused"}, {8}));
  log.clear();
  cantFail(run({"fused"}, {8, 16}));
  EXPECT_EQ(
      log, (Names{"loops/fused/16", "loops/fused/16", "count loops/fused/16"}));
}

TEST_F(Running, SizesAfterATimeoutAreSkippedAndNoGoodCellIsAnError) {
  std::string message = toString(run({"upstream"}, {8, 16}).takeError());
  EXPECT_EQ(log, Names{"loops/upstream/8"});
  EXPECT_NE(message.find("loops/upstream/16: skipped"), std::string::npos);
}
