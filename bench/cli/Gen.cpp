// `slotbench gen`: writes one program of a family.

#include "bench/cli/Command.h"
#include "bench/support/Files.h"
#include "generators/Generators.h"

using namespace llvm;
using namespace slotbench;

namespace {

class GenCommand final : public Command {
public:
  void declare(Options &options) override {
    options.add("FAMILY", "", spec.family, "A family from `slotbench list`")
        .required();
    options.add("--slots", "N", spec.slots, "The size (default: 64)");
    options.add(
        "--seed", "S", spec.seed,
        "Changes the order of the program, never its totals (default: 1)");
    options.addParsed("--dialect", "llvm|memref",
                      "The dialect of the slots (default: llvm)",
                      Option::Arity::One, [this](StringRef name) {
                        return parseDialect(name).moveInto(spec.dialect);
                      });
    options.add("--set", "KEY=VALUE", assignments, "Parameters of the family");
    options.add("-o,--output", "FILE", path,
                "Where to write (default: standard output)");
    options.example("slotbench gen diamonds --slots 1024 -o diamonds.mlir");
    options.example("slotbench gen scf-nest --dialect memref --set depth=8");
  }

  Expected<Outcome> run() override {
    if (Error error = parseSettings(assignments).moveInto(spec.settings))
      return error;
    if (Error error = validate(spec))
      return error;
    auto write = [this](raw_ostream &out) {
      // The default of a few kilobytes spends most of the time in the kernel.
      out.SetBufferSize(size_t(1) << 16);
      cantFail(generate(spec, out));
    };
    if (path == "-")
      write(outs());
    else if (Error error = writeFile(path, write))
      return error;
    return Outcome::Passed;
  }

private:
  ProgramSpec spec;
  std::vector<std::string> assignments;
  std::string path = "-";
};

} // namespace

std::unique_ptr<Command> slotbench::createGen() {
  return std::make_unique<GenCommand>();
}
