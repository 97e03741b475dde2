// `slotbench atlas`: how the cost of common passes grows, in each MLIR release.

#include "bench/scale/Atlas.h"
#include "bench/cli/Command.h"
#include "bench/measure/Preflight.h"
#include "bench/plan/Shapes.h"

using namespace llvm;
using namespace slotbench;

/// `release` is LABEL=PROGRAM, or a program alone.
static Plan planRelease(StringRef release,
                        const std::vector<std::string> &shapes) {
  auto [label, program] = release.split('=');
  program.consume_front("tool:");
  Plan plan = orExit(makePlan(
      {.shapes = shapes.empty() ? shapeNames() : shapes,
       .variants =
           {(label + "=tool:" + (program.empty() ? label : program)).str()},
       .metrics = {"instructions"}}));
  orExit(checkVariants(plan));
  return plan;
}

Outcome slotbench::atlasCommand(CLI::App &app) {
  std::vector<std::string> releases, passes, shapes;
  std::string folder;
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
  parseOptions(app);

  // Plan all releases first, so that a bad one is refused before any measuring.
  std::vector<Plan> plans;
  plans.reserve(releases.size());
  for (const std::string &release : releases)
    plans.push_back(planRelease(release, shapes));
  Atlas atlas = orExit(readAtlas(folder));
  for (const Plan &plan : plans) {
    atlas.update(
        orExit(measureAtlas(plan, passes.empty() ? atlasPassNames() : passes)));
    orExit(writeAtlas(folder, atlas));
  }
  printSteepPairs(outs(), atlas);
  return Outcome::Passed;
}
