// `slotbench atlas`: the growth of MLIR's common passes, release by release.

#include "bench/scale/Atlas.h"
#include "bench/cli/Command.h"
#include "bench/measure/Preflight.h"
#include "bench/plan/Shapes.h"

using namespace llvm;
using namespace slotbench;

namespace {

class AtlasCommand final : public Command {
public:
  void declare(CLI::App &app) override {
    require(addOption(app, "RELEASE", "", releases,
                      "An mlir-opt to measure, as LABEL=PROGRAM"));
    allowOnly(
        addOption(app, "--pass", "NAME", passes, "Measure only these passes"),
        atlasPassNames());
    addOption(app, "--shape", "NAME", shapes, "Measure only these shapes");
    require(addOption(
        app, "-o,--output", "DIR", folder,
        "Where atlas.json and atlas.md are; other cells there are kept"));
    addExample(app, "slotbench atlas 19=mlir-opt-19 22=mlir-opt-22 -o atlas");
  }

  Expected<Outcome> run() override {
    std::vector<Plan> plans;
    for (const std::string &release : releases)
      if (Error error = planRelease(release).moveInto(plans.emplace_back()))
        return error;
    Expected<Atlas> atlas = readAtlas(folder);
    if (!atlas)
      return atlas.takeError();
    for (const Plan &plan : plans) {
      Expected<Atlas> measured =
          measureAtlas(plan, passes.empty() ? atlasPassNames() : passes);
      if (!measured)
        return measured.takeError();
      atlas->update(*measured);
      if (Error error = writeAtlas(folder, *atlas))
        return error;
    }
    printSteepPairs(outs(), *atlas);
    return Outcome::Passed;
  }

private:
  Expected<Plan> planRelease(StringRef release) const {
    auto [label, program] = release.split('=');
    program.consume_front("tool:");
    Expected<Plan> plan = makePlan(
        {.shapes = shapes.empty() ? shapeNames() : shapes,
         .variants =
             {(label + "=tool:" + (program.empty() ? label : program)).str()},
         .metrics = {"instructions"}});
    if (plan)
      if (Error error = checkVariants(*plan))
        return error;
    return plan;
  }

  std::vector<std::string> releases, passes, shapes;
  std::string folder;
};

} // namespace

std::unique_ptr<Command> slotbench::createAtlas() {
  return std::make_unique<AtlasCommand>();
}
