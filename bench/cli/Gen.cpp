// `slotbench gen`: writes the IR of a workload at one size.

#include "bench/cli/Command.h"
#include "bench/measure/Source.h"
#include "bench/support/Files.h"

using namespace llvm;
using namespace slotbench;

namespace {

class GenCommand final : public Command {
public:
  void declare(CLI::App &app) override {
    addOption(app, "FAMILY", "", chosen.families.emplace_back(),
              "A family from `slotbench list`");
    addOption(app, "--shape", "NAME", chosen.shapes, "Or a built-in template");
    addOption(app, "--input", "FILE", chosen.inputs, "Or a Jinja template");
    addOption(app, "--generator", "COMMAND", chosen.generators,
              "Or a program that prints IR");
    addOption(app, "--slots,--size", "N", size, "The size (default: 64)");
    addOption(
        app, "--seed", "S", chosen.seed,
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
  }

  Expected<Outcome> run() override {
    Expected<Workload> workload = chooseWorkload();
    if (!workload)
      return workload.takeError();
    // A family may be gigabytes long and cannot fail, so it is streamed.
    std::string text;
    if (!workload->isFamily())
      if (Error error = readSource(*workload, size).moveInto(text))
        return error;
    auto write = [&](raw_ostream &out) {
      // The default of a few kilobytes spends most of the time in the kernel.
      out.SetBufferSize(size_t(1) << 16);
      if (workload->isFamily())
        cantFail(generate(specOf(*workload, size), out));
      else
        out << text;
    };
    if (path == "-")
      write(outs());
    else if (Error error = writeFile(path, write))
      return error;
    return Outcome::Passed;
  }

private:
  Expected<Workload> chooseWorkload() {
    erase(chosen.families, "");
    chosen.slots = {size};
    Plan plan;
    if (chosen.namesWorkloads())
      if (Error error = makePlan(chosen).moveInto(plan))
        return error;
    if (plan.groups.size() != 1)
      return fail("FAMILY is required, or else one --shape, --input or "
                  "--generator; see --help");
    return plan.groups.front().workload;
  }

  PlanOptions chosen;
  uint64_t size = 64;
  std::string path = "-";
};

} // namespace

std::unique_ptr<Command> slotbench::createGen() {
  return std::make_unique<GenCommand>();
}
