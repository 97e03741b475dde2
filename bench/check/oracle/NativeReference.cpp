// Compares programs by running them on this machine.

#include "bench/check/oracle/Execute.h"
#include "bench/check/oracle/Reference.h"
#include "bench/support/Errors.h"

using namespace llvm;
using namespace slotbench;

static Expected<Behaviour> compileAndRun(mlir::ModuleOp module, StringRef entry,
                                         bool optimises, double cpuSeconds) {
  Expected<Executable> executable = compile(module, entry, optimises);
  if (!executable)
    return executable.takeError();
  return execute(*executable, cpuSeconds);
}

namespace {

class NativeReference final : public Reference {
public:
  NativeReference(mlir::ModuleOp input, StringRef entry, Behaviour expected)
      : input(input), entry(entry), expected(std::move(expected)) {}

  Expected<Change> findChange(mlir::ModuleOp output) override {
    if (Change change = compare(output, /*optimises=*/false))
      return change;
    Change change = compare(output, /*optimises=*/true);
    // If `-O2` also changes what the input does, as it may under fast-math, the
    // pass under test is not to blame.
    if (!change || compare(input, /*optimises=*/true))
      return std::nullopt;
    return "once optimised, " + *change;
  }

private:
  Change compare(mlir::ModuleOp module, bool optimises) const {
    // Limit CPU time, so that a busy machine makes no program look endless.
    double limit = 0.25 + 20 * expected.cpuSeconds;
    Expected<Behaviour> behaviour =
        compileAndRun(module, entry, optimises, limit);
    if (!behaviour)
      return "the output cannot be run: " + toString(behaviour.takeError());
    return describeChange(expected, *behaviour);
  }

  mlir::ModuleOp input;
  std::string entry;
  Behaviour expected;
};

} // namespace

MaybeReference slotbench::runNatively(mlir::ModuleOp input, StringRef entry) {
  Expected<Executable> executable = compile(input, entry, /*optimises=*/false);
  if (!executable)
    return executable.takeError();
  Behaviour first, second;
  if (Error error = execute(*executable, 0).moveInto(first))
    return error;
  if (!first.death.empty())
    return fail("before promotion, @{0} {1}", entry, first.death);
  // A program that differs between runs, as by reading a clock, is unusable.
  if (Error error = execute(*executable, 0).moveInto(second))
    return error;
  if (describeChange(first, second))
    return fail("@{0} behaves differently from run to run", entry);
  return std::make_unique<NativeReference>(input, entry, std::move(first));
}
