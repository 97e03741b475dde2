// Runs the input, natively or in the interpreter, and records its behaviour as
// a reference. Then makes and verifies each output, and compares it with that.

#include "bench/check/oracle/Checker.h"
#include "bench/check/oracle/ForeignDialect.h"
#include "bench/check/oracle/Translate.h"
#include "bench/ir/LargeStack.h"
#include "bench/ir/Promoter.h"
#include "bench/support/Errors.h"

#include "mlir/IR/OperationSupport.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace llvm;
using namespace slotbench;

Checker::~Checker() {
  onLargeStack([&] {
    references.clear();
    loweredInput = nullptr;
    checked.clear();
  });
}

/// The input's name in locations. `slotbench` shows the user the real name.
static constexpr StringLiteral kInputName = "<stdin>";

static OracleAnswer failWith(Status status, Error error) {
  std::string text = toString(std::move(error));
  StringRef message = text;
  if (message.consume_front(kInputName) && message.consume_front(":"))
    return {status, ("at " + message).str()};
  return {status, text};
}

static Error checkRunsHere(mlir::ModuleOp input, StringRef entry) {
  auto function = input.lookupSymbol<mlir::FunctionOpInterface>(entry);
  if (!function || function.isExternal())
    return fail("it has no @{0}", entry);
  if (!isForThisMachine(input))
    return fail("its target or data layout is not this machine's");
  return Error::success();
}

Expected<OwnedModule> Checker::lowerCopy(mlir::ModuleOp module) {
  OwnedModule lowered = module.clone();
  lowerForeignOps(*lowered);
  if (Error error = lowering.expandBuffers(*lowered))
    return error;
  if (Error error = lowering.run(*lowered))
    return error;
  return lowered;
}

Error Checker::addNativeReference() {
  if (Error error = checkRunsHere(*loweredInput, entry))
    return error;
  MaybeReference native = runNatively(*loweredInput, entry);
  if (!native)
    return native.takeError();
  references.push_back(std::move(*native));
  return Error::success();
}

OracleAnswer Checker::runGenerated() {
  if (Error error = lowerCopy(getInput()).moveInto(loweredInput))
    return failWith(Status::Unsupported, std::move(error));
  MaybeReference interpreted = interpretGenerated(*loweredInput);
  if (!interpreted)
    return failWith(Status::Unsupported, interpreted.takeError());
  if (*interpreted)
    references.push_back(std::move(*interpreted));
  else if (Error error = addNativeReference())
    return failWith(Status::Unsupported, std::move(error));
  return {};
}

OracleAnswer Checker::runFile() {
  Error cannotRun = checkRunsHere(getInput(), entry);
  bool runsHere = !cannotRun;
  if (Error error = lowerCopy(getInput()).moveInto(loweredInput)) {
    if (runsHere)
      return failWith(Status::Unsupported, std::move(error));
    consumeError(std::move(error));
    return failWith(Status::Unsupported, std::move(cannotRun));
  }
  if (runsHere)
    if (Error error = addNativeReference())
      return failWith(Status::Unsupported, std::move(error));
  if (auto interpreted = interpretFile(*loweredInput, runsHere ? entry : ""))
    references.push_back(std::move(interpreted));
  if (runsHere)
    return {};
  return failWith(references.empty() ? Status::Unsupported : Status::Ok,
                  std::move(cannotRun));
}

OracleAnswer Checker::checkInput(const OracleRequest &request) {
  Expected<OwnedModule> input =
      loadModule(request.input, InputFormat::Mlir, kInputName, context);
  if (!input)
    return failWith(Status::InvalidIr, input.takeError());
  checked.push_back({std::move(*input)});
  entry = request.entry;
  OracleAnswer answer;
  if (!entry.empty())
    onLargeStack([&] {
      answer = entry == kChecksumFunction ? runGenerated() : runFile();
    });
  return answer;
}

OracleAnswer Checker::compareWithInput(mlir::ModuleOp output) {
  Expected<OwnedModule> lowered = lowerCopy(output);
  if (!lowered)
    return {Status::WrongResult,
            "the output cannot be run: " + toString(lowered.takeError())};
  bool isCompared = false;
  std::string whyNot;
  // The loop uses an index, since its body may add a reference.
  for (size_t next = 0; next < references.size();) {
    Expected<Change> change = references[next++]->findChange(**lowered);
    if (change && *change)
      return {Status::WrongResult, **change};
    if (change) {
      isCompared = true;
      continue;
    }
    whyNot = toString(change.takeError());
    // An output that the interpreter cannot handle may still run natively.
    if (references.size() == 1)
      consumeError(addNativeReference());
  }
  return isCompared ? OracleAnswer()
                    : OracleAnswer{Status::Unsupported, whyNot};
}

/// Different passes often give identical outputs, and running one is most of
/// the cost, so an earlier answer is reused where possible.
const Checker::Checked *Checker::findSame(mlir::ModuleOp output) const {
  using Equivalence = mlir::OperationEquivalence;
  for (const Checked &earlier : reverse(checked))
    if (Equivalence::isEquivalentTo(*earlier.module, output,
                                    Equivalence::IgnoreLocations))
      return &earlier;
  return nullptr;
}

OracleAnswer Checker::checkOutput(OwnedModule output) {
  OracleAnswer answer;
  onLargeStack([&] {
    IrCounts counts = countIr(*output);
    if (references.empty()) {
      output = nullptr;
    } else if (const Checked *same = findSame(*output)) {
      answer = same->answer;
      output = nullptr;
    } else {
      answer = compareWithInput(*output);
      checked.push_back({std::move(output), answer});
    }
    answer.slotsLeft = counts.slots;
    answer.blockArguments = counts.blockArguments;
  });
  return answer;
}

OracleAnswer
Checker::checkLibraryCall(function_ref<void(mlir::ModuleOp)> promote) {
  OwnedModule output;
  onLargeStack([&] { output = getInput().clone(); });
  promote(*output);
  if (Error error = verifyModule(*output)) {
    // Leak the invalid IR. Freeing it may crash, and the next output would
    // be blamed.
    std::ignore = output.release();
    return failWith(Status::InvalidIr, std::move(error));
  }
  return checkOutput(std::move(output));
}

OracleAnswer Checker::checkPromoter(const OutputSource &outputSource) {
  bool isPipeline = outputSource.kind == OutputSource::Pipeline;
  auto promoter = createPromoter(
      {.kind = isPipeline ? VariantSpec::Pipeline : VariantSpec::BuiltIn,
       .body = outputSource.text},
      getInput());
  if (!promoter)
    return failWith(Status::Unsupported, promoter.takeError());
  (*promoter)->reset();
  if (Error error = (*promoter)->promote())
    return failWith(Status::Crash, std::move(error));
  if (Error error = (*promoter)->verify()) {
    std::ignore = promoter->release(); // Freeing invalid IR may crash.
    return failWith(Status::InvalidIr, std::move(error));
  }
  // Count first, since `takeOutput` translates an LLVM pass's output to MLIR.
  IrCounts counts = (*promoter)->count();
  OracleAnswer answer;
  if (!references.empty()) {
    Expected<OwnedModule> output = (*promoter)->takeOutput();
    if (!output)
      return failWith(Status::InvalidIr, output.takeError());
    answer = checkOutput(std::move(*output));
  }
  return {answer.status, answer.message, counts.slots, counts.blockArguments};
}

OracleAnswer Checker::checkOutputSource(const OutputSource &outputSource) {
  if (outputSource.kind == OutputSource::Output) {
    Expected<OwnedModule> output =
        loadModule(outputSource.text, InputFormat::Mlir, "output", context);
    if (!output)
      return failWith(Status::InvalidIr, output.takeError());
    return checkOutput(std::move(*output));
  }
  const Variant *variant = outputSource.kind == OutputSource::BuiltIn
                               ? findVariant(outputSource.text)
                               : nullptr;
  if (!variant)
    return checkPromoter(outputSource);

  OracleAnswer serial = checkLibraryCall(
      [&](mlir::ModuleOp module) { variant->promote(module); });
  if (serial.status != Status::Ok || !variant->promoteInParallel)
    return serial;
  OracleAnswer threaded = checkLibraryCall([&](mlir::ModuleOp module) {
    context.enableMultithreading();
    variant->promoteInParallel(module);
    context.disableMultithreading();
  });
  if (threaded.status == Status::Ok && threaded.slotsLeft != serial.slotsLeft)
    threaded = {Status::WrongResult,
                formatv("it leaves {0} slots, and on one thread {1}",
                        threaded.slotsLeft, serial.slotsLeft)};
  if (threaded.status == Status::Ok)
    return serial;
  return {threaded.status, "on several threads, " + threaded.message};
}
