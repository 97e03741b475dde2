// `slotbench gen`: writes the IR of a workload at one size.

#include "bench/cli/Command.h"
#include "bench/measure/Source.h"
#include "bench/support/Files.h"

using namespace llvm;
using namespace slotbench;

static Workload chooseWorkload(const PlanOptions &chosen) {
  Plan plan = chosen.namesWorkloads() ? orExit(makePlan(chosen)) : Plan();
  if (plan.groups.size() != 1)
    exitWith(fail("FAMILY is required, or else one --shape, --input or "
                  "--generator; see --help"));
  return plan.groups.front().workload;
}

Outcome slotbench::genCommand(CLI::App &app) {
  PlanOptions chosen;
  uint64_t size = 64;
  std::string path = "-";
  addOption(app, "FAMILY", "", chosen.families.emplace_back(),
            "A family from `slotbench list`");
  addOption(app, "--shape", "NAME", chosen.shapes, "Or a built-in template");
  addOption(app, "--input", "FILE", chosen.inputs, "Or a Jinja template");
  addOption(app, "--generator", "COMMAND", chosen.generators,
            "Or a program that prints IR");
  addOption(app, "--slots,--size", "N", size, "The size (default: 64)");
  addOption(app, "--seed", "S", chosen.seed,
            "Changes the order of the program, never its totals (default: 1)");
  addOption(app, "--dialect", "llvm|memref", chosen.dialect,
            "The dialect of the slots (default: llvm)");
  addOption(app, "--set", "KEY=VALUE", chosen.settings,
            "Parameters of the family");
  addOption(app, "-o,--output", "FILE", path,
            "Where to write (default: standard output)");
  addExample(app, "slotbench gen diamonds --slots 1024 -o diamonds.mlir");
  addExample(app, "slotbench gen scf-nest --dialect memref --set depth=8");
  addExample(app, "slotbench gen --input chain.mlir.j2 --size 4");
  parseOptions(app);

  erase(chosen.families, "");
  chosen.slots = {size};
  Workload workload = chooseWorkload(chosen);
  // A built-in generator cannot fail and may print gigabytes, so it streams.
  std::string text =
      workload.isFamily() ? "" : orExit(readSource(workload, size));
  auto write = [&](raw_ostream &out) {
    // With the small default buffer, system calls would take most of the time.
    out.SetBufferSize(size_t(1) << 16);
    if (workload.isFamily())
      cantFail(generate(specOf(workload, size), out));
    else
      out << text;
  };
  if (path == "-")
    write(outs());
  else
    orExit(writeFile(path, write));
  return Outcome::Passed;
}
