// Evaluates constants, steps through blocks, and makes calls.

#include "bench/check/interpreter/Interpreter.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace slotbench::interpreter {

static constexpr uint64_t kMaxLanes = 1 << 16;
/// The size and alignment of the buffer that each pointer argument points to.
static constexpr uint64_t kBufferBytes = 128, kBufferAlignment = 64;

void Interpreter::stop(Run::Ending ending, const Twine &reason) {
  if (hasStopped())
    return;
  run.ending = ending;
  run.reason = reason.str();
}

Lanes &Interpreter::lanesOf(const Value *value) {
  Lanes *&place = places[value];
  if (place)
    return *place;
  Lanes &lanes = *(place = &storage.emplace_back());
  if (countLanes(value->getType()) > kMaxLanes)
    stop(Run::Unsupported, "has a value that is huge, or has no fixed size");
  else if (const auto *global = dyn_cast<GlobalVariable>(value))
    placeGlobal(*global, lanes);
  else if (const auto *constant = dyn_cast<Constant>(value))
    appendConstant(*constant, lanes);
  hasStaleConstants |= hasStopped();
  return lanes;
}

void Interpreter::appendConstant(const Constant &constant, Lanes &lanes) {
  Type *type = constant.getType();
  auto appendEach = [&](function_ref<Lane(unsigned)> make) {
    appendLanes(lanes, type, layout, make);
  };
  if (isa<PoisonValue>(constant)) {
    appendEach([](unsigned width) { return Lane{APInt(width, 0), true}; });
  } else if (isa<UndefValue>(constant)) {
    appendEach([&](unsigned width) { return memory.makeUndef(width); });
  } else if (constant.isNullValue()) {
    appendEach([](unsigned width) { return Lane{APInt(width, 0)}; });
  } else if (const auto *integer = dyn_cast<ConstantInt>(&constant)) {
    appendEach([&](unsigned) { return Lane{integer->getValue()}; });
  } else if (const auto *real = dyn_cast<ConstantFP>(&constant)) {
    appendEach(
        [&](unsigned) { return Lane{real->getValue().bitcastToAPInt()}; });
  } else if (isa<ConstantAggregate, ConstantDataSequential>(constant)) {
    for (unsigned index = 0;
         const Constant *element = constant.getAggregateElement(index); ++index)
      lanes.append(lanesOf(element));
  } else if (isa<ConstantExpr>(constant)) {
    evaluate(cast<Operator>(constant), lanes);
  } else {
    stop(Run::Unsupported, "takes the address of code, or of an alias");
  }
}

void Interpreter::evaluatePure(const Operator &op, Operands operands,
                               Lanes &result) {
  if (isUndefinedDivision(op, operands))
    return stop(Run::UndefinedBehaviour, "divides by zero, or overflows");
  if (compute(op, operands, layout, result))
    return;
  if (isa<FreezeInst>(op)) {
    for (const Lane &lane : *operands[0])
      result.push_back(lane.isPoison ? memory.makeUndef(lane.bits.getBitWidth())
                                     : lane);
    return;
  }
  const auto *instruction = dyn_cast<Instruction>(&op);
  if (Constant *folded =
          instruction ? fold(*instruction, operands, layout) : nullptr)
    return appendConstant(*folded, result);
  const auto *call = dyn_cast<CallInst>(&op);
  stop(Run::Unsupported,
       call ? "calls @" + call->getCalledFunction()->getName()
            : Twine("uses ") + Instruction::getOpcodeName(op.getOpcode()));
}

void Interpreter::evaluate(const Operator &op, Lanes &result) {
  const auto *call = dyn_cast<CallInst>(&op);
  // Skip calls with metadata operands, such as debug intrinsics, since metadata
  // has no value to evaluate.
  if (call && any_of(call->args(), [](const Use &argument) {
        return argument->getType()->isMetadataTy();
      }))
    return call->getType()->isVoidTy()
               ? void()
               : stop(Run::Unsupported, "passes metadata to a call");
  SmallVector<const Lanes *, 4> operands;
  for (const Value *operand : call ? call->args() : op.operands())
    operands.push_back(&lanesOf(operand));
  if (hasStopped())
    return;
  result.clear();
  if (evaluateAccess(op, operands, result))
    return;
  if (call)
    evaluateCall(*call, operands, result);
  else
    evaluatePure(op, operands, result);
}

void Interpreter::evaluateCall(const CallInst &call, Operands operands,
                               Lanes &result) {
  const Function *callee = call.getCalledFunction();
  if (!callee || call.hasByValArgument())
    return stop(Run::Unsupported, "makes an indirect or a byval call");
  if (!callee->isDeclaration()) {
    if (activeFunctions.contains(callee))
      return stop(Run::Unsupported, "is recursive");
    for (auto [parameter, lanes] : zip_first(callee->args(), operands))
      lanesOf(&parameter) = *lanes;
    return runBody(*callee, result);
  }
  // An external function that returns nothing is assumed to have no effect on
  // memory. That is false of `memrefCopy`, to which MLIR lowers some copies.
  if (callee->isIntrinsic() || !call.getType()->isVoidTy() ||
      callee->getName() == "memrefCopy")
    return evaluatePure(cast<Operator>(call), operands, result);
  run.callsExternals = true;
  Effect &effect = run.effects.emplace_back(
      Effect{("calls @" + callee->getName() + " with").str()});
  for (const Lanes *lanes : operands)
    effect.lanes.append(*lanes);
}

const BasicBlock *Interpreter::chooseSuccessor(const Instruction &terminator,
                                               Lanes &result) {
  if (isa<ReturnInst>(terminator)) {
    if (terminator.getNumOperands() != 0)
      result = lanesOf(terminator.getOperand(0));
    return nullptr;
  }
  if (!isa<BranchInst, SwitchInst>(terminator)) {
    stop(isa<UnreachableInst>(terminator) ? Run::UndefinedBehaviour
                                          : Run::Unsupported,
         Twine("reaches ") + terminator.getOpcodeName());
    return nullptr;
  }
  if (terminator.getNumOperands() == 1)
    return terminator.getSuccessor(0);
  const Lanes &condition = lanesOf(terminator.getOperand(0));
  if (hasStopped() || condition[0].isPoison) {
    stop(Run::UndefinedBehaviour, "branches on poison");
    return nullptr;
  }
  if (const auto *choice = dyn_cast<SwitchInst>(&terminator)) {
    for (const auto &entry : choice->cases())
      if (entry.getCaseValue()->getValue() == condition[0].bits)
        return entry.getCaseSuccessor();
    return choice->getDefaultDest();
  }
  return terminator.getSuccessor(condition[0].bits.isZero());
}

void Interpreter::setPhis(const BasicBlock &from, const BasicBlock &to) {
  // One phi may read another, so all are read before any is set.
  SmallVector<Lanes, 8> incoming;
  for (const PHINode &phi : to.phis())
    incoming.push_back(lanesOf(phi.getIncomingValueForBlock(&from)));
  for (auto [phi, lanes] : zip_first(to.phis(), incoming))
    lanesOf(&phi) = std::move(lanes);
}

void Interpreter::runBody(const Function &function, Lanes &result) {
  activeFunctions.insert(&function);
  size_t callersStack = stack.size();
  for (const BasicBlock *block = &function.front(); block && !hasStopped();) {
    auto op = block->getFirstNonPHIIt();
    for (; !op->isTerminator() && !hasStopped(); ++op, ++run.steps)
      evaluate(cast<Operator>(*op), lanesOf(&*op));
    if (++run.steps > stepLimit)
      stop(Run::TooLong, "does not end");
    const BasicBlock *next =
        hasStopped() ? nullptr : chooseSuccessor(*op, result);
    if (next)
      setPhis(*block, *next);
    block = next;
  }
  for (; stack.size() > callersStack; stack.pop_back())
    memory.setAlive(stack.back(), false);
  activeFunctions.erase(&function);
}

Run Interpreter::call(const Function &function, ArrayRef<int64_t> numbers,
                      uint64_t maxSteps) {
  run = {};
  stepLimit = maxSteps;
  memory.clear();
  if (std::exchange(hasStaleConstants, false)) {
    places.clear();
    storage.clear();
  }

  SmallVector<std::pair<unsigned, uint64_t>> buffers;
  for (const Argument &parameter : function.args()) {
    Lanes &lanes = lanesOf(&parameter);
    lanes.clear();
    unsigned position = parameter.getArgNo();
    if (parameter.getType()->isPointerTy()) {
      uint64_t address =
          allocate(kBufferBytes, Align(kBufferAlignment), /*pinned=*/true);
      for (uint64_t at = address; at < address + kBufferBytes && !hasStopped();
           ++at)
        memory.fill(at, {APInt(8, at % 251)}, 1);
      lanes.push_back(makePointer(address, parameter.getType()));
      buffers.emplace_back(position, address);
    } else if (!hasStopped()) {
      appendLanes(lanes, parameter.getType(), layout, [&](unsigned width) {
        int64_t number = numbers[position++ % numbers.size()];
        return Lane{APInt(64, number).sextOrTrunc(width)};
      });
    }
  }

  Lanes result;
  runBody(function, result);
  if (hasStopped())
    return std::move(run);
  run.effects.push_back({"returns", std::move(result)});
  Type *bytes =
      ArrayType::get(Type::getInt8Ty(function.getContext()), kBufferBytes);
  for (auto [position, address] : buffers) {
    run.effects.push_back({formatv("leaves at argument {0}", position + 1)});
    memory.load(address, bytes, run.effects.back().lanes);
  }
  return std::move(run);
}

} // namespace slotbench::interpreter
