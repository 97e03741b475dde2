// Compares an input and an output by interpreting both. Values are compared
// lane by lane, where a lane is one scalar. Where the input gives poison, the
// output may give anything; every other lane must be the same.

#include "bench/check/interpreter/Interpreter.h"
#include "bench/check/oracle/Reference.h"
#include "bench/check/oracle/Translate.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace slotbench;
using namespace slotbench::interpreter;

/// An entry function that needs more steps than this is quicker to compile and
/// run natively.
static constexpr uint64_t kMaxEntrySteps = 1'000'000;
/// The step limit for other functions. It is lower because they are many, and
/// our arbitrary arguments often keep them from ending.
static constexpr uint64_t kMaxFunctionSteps = 20'000;

namespace {

/// One call of a function of the input, and what came of it.
struct Call {
  std::string function;
  ArrayRef<int64_t> numbers;
  Run run;
};

} // namespace

static ArrayRef<int64_t[2]> getArgumentSets(const Function &function) {
  return ArrayRef(kArgumentSets)
      .take_front(function.arg_empty() ? 1 : SIZE_MAX);
}

static std::string describeCall(const Function &function, const Call &call) {
  std::vector<std::string> arguments;
  for (const Argument &parameter : function.args())
    arguments.push_back(
        parameter.getType()->isPointerTy()
            ? "buffer"
            : itostr(call.numbers[parameter.getArgNo() % call.numbers.size()]));
  return formatv("@{0}({1})", call.function, join(arguments, ", "));
}

static std::string describeLane(const Effect &effect, size_t index) {
  if (index >= effect.lanes.size())
    return effect.verb + " nothing";
  const Lane &lane = effect.lanes[index];
  return formatv(
      "{0} {1}{2}", effect.verb,
      lane.isPoison ? "poison" : toString(lane.bits, 10, /*Signed=*/true),
      effect.lanes.size() == 1 ? "" : formatv(" as element {0}", index).str());
}

static bool refines(const Lane &after, const Lane &before) {
  return before.isPoison ||
         (!after.isPoison && APInt::isSameValue(after.bits, before.bits));
}

static bool haveSameForm(const Effect &first, const Effect &second) {
  return first.verb == second.verb && first.lanes.size() == second.lanes.size();
}

/// Describes what each of the two runs did at the first point where `after` is
/// wrong. Returns nothing if it is right.
static std::optional<std::pair<std::string, std::string>>
findDifference(const Run &before, const Run &after) {
  if (after.ending != Run::Returned)
    return std::pair(describeLane(before.effects.front(), 0), after.reason);
  // Only the last effect of a run is a return, so if one run has fewer effects,
  // this loop finds a difference.
  for (auto [expected, seen] : zip(before.effects, after.effects)) {
    if (!haveSameForm(expected, seen))
      return std::pair(describeLane(expected, 0), describeLane(seen, 0));
    for (auto [index, lane] : enumerate(expected.lanes))
      if (!refines(seen.lanes[index], lane))
        return std::pair(describeLane(expected, index),
                         describeLane(seen, index));
  }
  return std::nullopt;
}

namespace {

class InterpretedReference final : public Reference {
public:
  InterpretedReference(std::vector<Call> calls, bool optimises)
      : calls(std::move(calls)), optimises(optimises) {}

  Expected<Change> findChange(mlir::ModuleOp output) override {
    LLVMContext context;
    Expected<std::unique_ptr<Module>> module = translate(output, context);
    if (!module)
      return "the output cannot be run: " + toString(module.takeError());
    Expected<Change> change = compare(**module);
    if (!change || *change || !optimises)
      return change;
    optimiseQuickly(**module);
    change = compare(**module);
    if (change && *change)
      return "once optimised, " + **change;
    return change;
  }

private:
  Expected<Change> compare(const Module &module) const {
    Interpreter interpreter(module.getDataLayout(), {.seed = 2});
    std::string whyUnsupported;
    bool isAnyCompared = false;
    for (const Call &call : calls) {
      // A pipeline may inline a function, and delete it.
      const Function *function = module.getFunction(call.function);
      if (!function || function->isDeclaration()) {
        whyUnsupported = "has no @" + call.function;
        continue;
      }
      Run run = interpreter.call(*function, call.numbers,
                                 10'000 + 20 * call.run.steps);
      if (run.ending == Run::Unsupported) {
        whyUnsupported = run.reason;
        continue;
      }
      isAnyCompared = true;
      if (auto difference = findDifference(call.run, run))
        return formatv("before: {0} {1}; after: {0} {2}",
                       describeCall(*function, call), difference->first,
                       difference->second)
            .str();
    }
    // `optimises` is set only for a generated program, all of whose calls must
    // be compared. For a user's file, one call is enough.
    if (!isAnyCompared || (optimises && !whyUnsupported.empty()))
      return fail("the output cannot be interpreted: it {0}", whyUnsupported);
    return std::nullopt;
  }

  std::vector<Call> calls;
  bool optimises;
};

} // namespace

MaybeReference slotbench::interpretGenerated(mlir::ModuleOp input) {
  LLVMContext context;
  Expected<std::unique_ptr<Module>> module = translate(input, context);
  if (!module)
    return module.takeError();
  const Function *entry = (*module)->getFunction(kChecksumFunction);
  if (!entry)
    return fail("it has no @{0}", kChecksumFunction);
  Interpreter interpreter((*module)->getDataLayout(), {.seed = 1});
  std::vector<Call> calls;
  for (ArrayRef<int64_t> numbers : getArgumentSets(*entry)) {
    Run run = interpreter.call(*entry, numbers, kMaxEntrySteps);
    if (run.ending == Run::TooLong || run.ending == Run::Unsupported)
      return nullptr;
    if (run.ending != Run::Returned || run.effects.back().lanes[0].isPoison)
      return fail("before promotion, @{0} {1}", kChecksumFunction,
                  run.reason.empty() ? "returns poison" : run.reason);
    calls.push_back({kChecksumFunction.str(), numbers, std::move(run)});
  }
  return std::make_unique<InterpretedReference>(std::move(calls),
                                                /*optimises=*/true);
}

/// `moved` is the same call with memory at other addresses. A lane that differs
/// there depends on an address, so it becomes poison in `run` and is not
/// compared. Returns whether any lane is left to compare.
static bool dropAddresses(Run &run, const Run &moved) {
  if (moved.ending != Run::Returned ||
      !llvm::equal(run.effects, moved.effects, haveSameForm))
    return false;
  bool isAnyLeft = false;
  for (auto [effect, other] : zip_equal(run.effects, moved.effects))
    for (auto [lane, otherLane] : zip_equal(effect.lanes, other.lanes)) {
      lane.isPoison |= !refines(otherLane, lane);
      isAnyLeft |= !lane.isPoison;
    }
  return isAnyLeft;
}

std::unique_ptr<Reference> slotbench::interpretFile(mlir::ModuleOp input,
                                                    StringRef entry) {
  LLVMContext context;
  std::optional<std::unique_ptr<Module>> module =
      expectedToOptional(translate(input, context));
  if (!module)
    return nullptr;
  const DataLayout &layout = (*module)->getDataLayout();
  Interpreter first(layout, {.seed = 0, .undefIsPoison = true});
  Interpreter moved(layout, {.seed = 1, .undefIsPoison = true});
  uint64_t maxSteps = entry.empty() ? kMaxFunctionSteps : kMaxEntrySteps;

  std::vector<Call> calls;
  for (const Function &function : **module) {
    // A pipeline may rightly change a function that no other module can call.
    if (function.isDeclaration() ||
        (entry.empty() ? function.hasLocalLinkage()
                       : function.getName() != entry))
      continue;
    for (ArrayRef<int64_t> numbers : getArgumentSets(function)) {
      Run run = first.call(function, numbers, maxSteps);
      // An entry function that calls external ones is left to the native run,
      // which sees what they really do.
      if (run.ending == Run::TooLong || (run.callsExternals && !entry.empty()))
        break;
      if (run.ending == Run::Returned &&
          dropAddresses(run, moved.call(function, numbers, maxSteps)))
        calls.push_back({function.getName().str(), numbers, std::move(run)});
    }
  }
  if (calls.empty())
    return nullptr;
  return std::make_unique<InterpretedReference>(std::move(calls),
                                                /*optimises=*/false);
}
