// Promotes, verifies, runs and compares.

#include "bench/check/oracle/Hearing.h"
#include "bench/ir/LargeStack.h"
#include "bench/ir/Promoter.h"
#include "bench/support/Errors.h"

#include "mlir/IR/OperationSupport.h"

using namespace llvm;
using namespace slotbench;

Hearing::~Hearing() {
  onLargeStack([&] { precedents.clear(); });
}

/// What the locations in an input call it. The harness shows its real name.
static constexpr StringLiteral kInputName = "<stdin>";

static Assessment failWith(Status status, Error error) {
  std::string text = toString(std::move(error));
  StringRef message = text;
  if (message.consume_front(kInputName) && message.consume_front(":"))
    return {status, ("at " + message).str()};
  return {status, text};
}

Error Hearing::runInput() {
  Expected<Executable> executable =
      compiler.compile(*precedents.front().module, entry);
  if (!executable)
    return executable.takeError();
  Behaviour first;
  if (Error error = execute(*executable, 0).moveInto(first))
    return error;
  if (!first.death.empty())
    return fail("before promotion, @{0} {1}", entry, first.death);
  // Unlike a generated program, a user's may look at the clock, for example.
  if (entry != kChecksumFunction) {
    Expected<Behaviour> second = execute(*executable, 0);
    if (!second)
      return second.takeError();
    if (describeChange(first, *second))
      return fail("@{0} behaves differently from run to run", entry);
  }
  expected = std::move(first);
  return Error::success();
}

Assessment Hearing::judgeInput(const Trial &trial) {
  Expected<OwnedModule> input =
      loadModule(trial.input, InputFormat::Mlir, kInputName, context);
  if (!input)
    return failWith(Status::InvalidIr, input.takeError());
  precedents.push_back({std::move(*input)});
  entry = trial.entry;
  Assessment assessment;
  if (!entry.empty())
    onLargeStack([&] {
      if (Error error = runInput())
        assessment = failWith(Status::Unsupported, std::move(error));
    });
  return assessment;
}

Assessment Hearing::promote(const Candidate &candidate, OwnedModule &output) {
  auto passWith = [](IrCounts counts) {
    return Assessment{Status::Ok, "", counts.slots, counts.blockArguments};
  };
  if (candidate.kind == Candidate::Output) {
    if (Error error =
            loadModule(candidate.text, InputFormat::Mlir, "output", context)
                .moveInto(output))
      return failWith(Status::InvalidIr, std::move(error));
    return passWith(countIr(*output));
  }

  bool isPipeline = candidate.kind == Candidate::Pipeline;
  auto promoter = createPromoter(
      {.kind = isPipeline ? VariantSpec::Pipeline : VariantSpec::BuiltIn,
       .body = candidate.text},
      *precedents.front().module);
  if (!promoter)
    return failWith(Status::Unsupported, promoter.takeError());
  (*promoter)->reset();
  if (Error error = (*promoter)->promote())
    return failWith(Status::Crash, std::move(error));
  if (Error error = (*promoter)->verify()) {
    // To free broken IR may crash, which would be blamed on the next step.
    std::ignore = promoter->release();
    return failWith(Status::InvalidIr, std::move(error));
  }
  Assessment assessment = passWith((*promoter)->count());
  if (expected)
    if (Error error = (*promoter)->takeOutput().moveInto(output))
      return failWith(Status::InvalidIr, std::move(error));
  return assessment;
}

std::optional<std::string> Hearing::runOutput(mlir::ModuleOp output) {
  Expected<Executable> executable = compiler.compile(output, entry);
  if (!executable)
    return "the output cannot be run: " + toString(executable.takeError());
  // Processor time, so that a busy machine makes no program look endless.
  double limit = 0.25 + 20 * expected->cpuSeconds;
  Expected<Behaviour> behaviour = execute(*executable, limit);
  if (!behaviour)
    return "the output cannot be run: " + toString(behaviour.takeError());
  return describeChange(*expected, *behaviour);
}

/// Variants often agree to the last op, and compiling is most of the cost.
std::optional<std::string> Hearing::findChange(OwnedModule output) {
  using Equivalence = mlir::OperationEquivalence;
  for (Precedent &precedent : precedents)
    if (Equivalence::isEquivalentTo(*precedent.module, *output,
                                    Equivalence::IgnoreLocations))
      return precedent.change;
  std::optional<std::string> change = runOutput(*output);
  precedents.push_back({std::move(output), change});
  return change;
}

Assessment Hearing::judgeCandidate(const Candidate &candidate) {
  OwnedModule output;
  Assessment assessment = promote(candidate, output);
  onLargeStack([&] {
    if (assessment.status == Status::Ok && expected)
      if (std::optional<std::string> change = findChange(std::move(output)))
        assessment = {Status::WrongResult, *change};
    output = nullptr;
  });
  return assessment;
}
