// Runs a pass pipeline whole or pass by pass, and times its passes.

#include "bench/ir/MlirPromoter.h"
#include "bench/ir/Pipeline.h"
#include "bench/support/Clock.h"
#include "bench/support/PassList.h"
#include "bench/support/RunningPass.h"

#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace slotbench;
using llvm::Error;
using llvm::Expected;

namespace {

/// Sums each pass's time over the ops that it runs on. A pipeline that a pass
/// runs itself, as the inliner does, is charged to that pass.
class PassTimer final : public PassInstrumentation {
public:
  void runBeforePass(Pass *pass, Operation *) override {
    if (running || isAdaptor(pass))
      return;
    running = pass;
    PassCost &cost = costs[pass];
    if (cost.name.empty())
      cost = {namer.name(pass->getArgument().empty() ? pass->getName()
                                                     : pass->getArgument()),
              0};
    RunningPass::announce(cost.name);
    start = Clock::now();
  }

  void runAfterPass(Pass *pass, Operation *) override {
    if (pass != running)
      return;
    std::optional<double> &total = costs[pass].nanoseconds;
    total = total.value_or(0) + secondsSince(start) * 1e9;
    running = nullptr;
  }

  std::vector<PassCost> takeCosts() {
    std::vector<PassCost> taken;
    for (PassCost &cost : make_second_range(costs))
      taken.push_back({cost.name, std::exchange(cost.nanoseconds, 0)});
    return taken;
  }

private:
  /// An adaptor is the pass that MLIR makes of a nested pipeline.
  static bool isAdaptor(Pass *pass) {
    return pass->getName().ends_with("OpToOpPassAdaptor");
  }

  llvm::MapVector<Pass *, PassCost> costs;
  PassNamer namer;
  Pass *running = nullptr;
  Clock::time_point start;
};

class PassPromoter final : public MlirPromoter {
public:
  PassPromoter(std::unique_ptr<PassManager> whole, ModuleSource source)
      : MlirPromoter(std::move(source)), whole(std::move(whole)) {
    std::string text;
    llvm::raw_string_ostream out(text);
    this->whole->printAsTextualPipeline(out);
    passes = listPasses(text);
  }

  Error promote() override {
    return run(*whole, passes.size() == 1 ? passes[0].name : StringRef());
  }

  void startTimingPasses() override {
    if (passes.size() < 2)
      return;
    auto owned = std::make_unique<PassTimer>();
    timer = owned.get();
    whole->addInstrumentation(std::move(owned));
  }

  std::vector<PassCost> takePassTimes(double nanoseconds) override {
    if (passes.size() == 1)
      return {{passes[0].name, nanoseconds}};
    return timer ? timer->takeCosts() : std::vector<PassCost>();
  }

  std::vector<std::string> splitIntoSteps() override {
    stepNames.clear();
    steps.clear();
    for (const ListedPass &pass : passes) {
      auto step = parsePipeline(pass.pipeline(), *whole->getContext());
      // A pass that is not registered cannot be made again from its name.
      if (!step) {
        consumeError(step.takeError());
        steps.clear();
        stepNames = {joinPassNames(passes)};
        break;
      }
      steps.push_back(std::move(*step));
      stepNames.push_back(pass.name);
    }
    return stepNames;
  }

  Error runStep(size_t index) override {
    return run(steps.empty() ? *whole : *steps[index], stepNames[index]);
  }

private:
  /// If the run fails, `RunningPass` keeps the name of the pass, so that the
  /// parent process can report which pass failed.
  Error run(PassManager &manager, StringRef name) {
    RunningPass::announce(name);
    Error error = captureErrors(*manager.getContext(),
                                [&] { return manager.run(*output); });
    if (!error)
      RunningPass::announce("");
    return error;
  }

  std::unique_ptr<PassManager> whole;
  std::vector<ListedPass> passes;
  std::vector<std::unique_ptr<PassManager>> steps;
  std::vector<std::string> stepNames;
  PassTimer *timer = nullptr; ///< Owned by `whole`.
};

} // namespace

CreatedPromoter slotbench::createPassPromoter(StringRef passes, ModuleOp input,
                                              ModuleSource source) {
  auto manager = parsePipeline(passes, *input.getContext());
  if (!manager)
    return manager.takeError();
  return std::make_unique<PassPromoter>(std::move(*manager), std::move(source));
}

CreatedPromoter slotbench::createUpstreamSroa(ModuleOp input,
                                              const ModuleSource &source) {
  return createPassPromoter("sroa,mem2reg", input, source);
}
