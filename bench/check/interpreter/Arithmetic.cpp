// Computes the interpreter's arithmetic as LLVM's language reference defines
// it, poison included. A lane is one scalar of a value.

#include "bench/check/interpreter/Arithmetic.h"

#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DataLayout.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

using namespace llvm;

namespace slotbench::interpreter {

bool isUndefinedDivision(const Operator &op, Operands operands) {
  unsigned opcode = op.getOpcode();
  if (!Instruction::isIntDivRem(opcode))
    return false;
  bool isSigned = opcode == Instruction::SDiv || opcode == Instruction::SRem;
  return any_of(zip(*operands[0], *operands[1]), [&](auto lanes) {
    auto &[dividend, divisor] = lanes;
    return divisor.isPoison || divisor.bits.isZero() ||
           (isSigned && divisor.bits.isAllOnes() &&
            dividend.bits.isMinSignedValue());
  });
}

static Lane computeOverflowing(const OverflowingBinaryOperator &op,
                               const APInt &a, const APInt &b) {
  using Checked = APInt (APInt::*)(const APInt &, bool &) const;
  auto withFlags = [&](APInt wrapped, Checked asSigned, Checked asUnsigned) {
    bool signedWraps = false, unsignedWraps = false;
    if (op.hasNoSignedWrap())
      std::ignore = (a.*asSigned)(b, signedWraps);
    if (op.hasNoUnsignedWrap())
      std::ignore = (a.*asUnsigned)(b, unsignedWraps);
    return Lane{std::move(wrapped), signedWraps || unsignedWraps};
  };
  switch (op.getOpcode()) {
  case Instruction::Add:
    return withFlags(a + b, &APInt::sadd_ov, &APInt::uadd_ov);
  case Instruction::Sub:
    return withFlags(a - b, &APInt::ssub_ov, &APInt::usub_ov);
  case Instruction::Mul:
    return withFlags(a * b, &APInt::smul_ov, &APInt::umul_ov);
  default:
    return withFlags(a.shl(b), &APInt::sshl_ov, &APInt::ushl_ov);
  }
}

static Lane computeBinary(const Operator &op, const APInt &a, const APInt &b) {
  if (Instruction::isShift(op.getOpcode()) && b.uge(b.getBitWidth()))
    return {a, /*isPoison=*/true};
  auto isExact = [&] { return cast<PossiblyExactOperator>(op).isExact(); };
  switch (op.getOpcode()) {
  case Instruction::And:
    return {a & b};
  case Instruction::Or:
    return {a | b,
            cast<PossiblyDisjointInst>(op).isDisjoint() && a.intersects(b)};
  case Instruction::Xor:
    return {a ^ b};
  case Instruction::LShr:
    return {a.lshr(b), isExact() && b.ugt(a.countr_zero())};
  case Instruction::AShr:
    return {a.ashr(b), isExact() && b.ugt(a.countr_zero())};
  case Instruction::UDiv:
    return {a.udiv(b), isExact() && !a.urem(b).isZero()};
  case Instruction::SDiv:
    return {a.sdiv(b), isExact() && !a.srem(b).isZero()};
  case Instruction::URem:
    return {a.urem(b)};
  case Instruction::SRem:
    return {a.srem(b)};
  case Instruction::ICmp: {
    const auto &comparison = cast<ICmpInst>(op);
    return {APInt(1, ICmpInst::compare(a, b, comparison.getPredicate())),
            comparison.hasSameSign() && a.isNegative() != b.isNegative()};
  }
  default:
    return computeOverflowing(cast<OverflowingBinaryOperator>(op), a, b);
  }
}

static Lane resize(const Operator &op, const APInt &bits, unsigned width) {
  if (op.getOpcode() == Instruction::SExt)
    return {bits.sext(width)};
  Lane lane = {bits.zextOrTrunc(width)};
  if (const auto *extension = dyn_cast<ZExtInst>(&op))
    lane.isPoison = extension->hasNonNeg() && bits.isNegative();
  else if (const auto *cut = dyn_cast<TruncInst>(&op))
    lane.isPoison = (cut->hasNoUnsignedWrap() && !bits.isIntN(width)) ||
                    (cut->hasNoSignedWrap() && !bits.isSignedIntN(width));
  return lane;
}

/// Returns the index of the first lane of the member that `indices` name in a
/// value of `type`.
static uint64_t findMember(Type *type, ArrayRef<unsigned> indices) {
  uint64_t first = 0;
  for (unsigned index : indices) {
    if (type->isArrayTy())
      first += index * countLanes(type->getArrayElementType());
    else
      for (Type *field : type->subtypes().take_front(index))
        first += countLanes(field);
    type = ExtractValueInst::getIndexedType(type, index);
  }
  return first;
}

static bool moveLanes(const Operator &op, Operands operands, Lanes &result) {
  const Lanes &first = *operands[0];
  auto isInRange = [&](const Lane &index) {
    return !index.isPoison && index.bits.ult(first.size());
  };
  auto poison = [&] { return Lane{first[0].bits, /*isPoison=*/true}; };
  if (isa<SelectInst>(op)) {
    for (size_t index = 0; index < operands[1]->size(); ++index) {
      const Lane &condition = first[first.size() == 1 ? 0 : index];
      result.push_back((*operands[condition.bits.isOne() ? 1 : 2])[index]);
      result.back().isPoison |= condition.isPoison;
    }
  } else if (const auto *extract = dyn_cast<ExtractValueInst>(&op)) {
    const Lane *member = first.begin() + findMember(op.getOperand(0)->getType(),
                                                    extract->getIndices());
    result.append(member, member + countLanes(op.getType()));
  } else if (const auto *insert = dyn_cast<InsertValueInst>(&op)) {
    result = first;
    llvm::copy(*operands[1],
               result.begin() + findMember(op.getType(), insert->getIndices()));
  } else if (op.getOpcode() == Instruction::ExtractElement) {
    const Lane &index = operands[1]->front();
    result = {isInRange(index) ? first[index.bits.getZExtValue()] : poison()};
  } else if (op.getOpcode() == Instruction::InsertElement) {
    const Lane &index = operands[2]->front();
    result = first;
    if (isInRange(index))
      result[index.bits.getZExtValue()] = operands[1]->front();
    else
      result.assign(first.size(), poison());
  } else if (const auto *shuffle = dyn_cast<ShuffleVectorInst>(&op)) {
    for (int index : shuffle->getShuffleMask())
      result.push_back(
          index == PoisonMaskElem
              ? poison()
              : (*operands[index / first.size()])[index % first.size()]);
  } else {
    return false;
  }
  return true;
}

bool compute(const Operator &op, Operands operands, const DataLayout &layout,
             Lanes &result) {
  unsigned opcode = op.getOpcode();
  if (opcode == Instruction::ICmp ||
      (Instruction::isBinaryOp(opcode) && op.getType()->isIntOrIntVectorTy())) {
    for (auto [left, right] : zip(*operands[0], *operands[1])) {
      result.push_back(computeBinary(op, left.bits, right.bits));
      result.back().isPoison |= left.isPoison || right.isPoison;
    }
    return true;
  }
  switch (opcode) {
  case Instruction::BitCast:
    result = regroup(*operands[0], getLaneWidth(op.getType(), layout), layout);
    return true;
  case Instruction::Trunc:
  case Instruction::ZExt:
  case Instruction::SExt:
  case Instruction::PtrToInt:
  case Instruction::IntToPtr:
    for (const Lane &lane : *operands[0]) {
      result.push_back(
          resize(op, lane.bits, getLaneWidth(op.getType(), layout)));
      result.back().isPoison |= lane.isPoison;
    }
    return true;
  default:
    return !operands.empty() && moveLanes(op, operands, result);
  }
}

/// Returns `lanes` as an LLVM constant, or null unless `type` is a number or a
/// vector of numbers.
static Constant *toConstant(ArrayRef<Lane> lanes, Type *type) {
  Type *scalar = type->getScalarType();
  if (!scalar->isIntegerTy() && !scalar->isFloatingPointTy())
    return nullptr;
  SmallVector<Constant *> elements;
  for (const Lane &lane : lanes)
    elements.push_back(
        lane.isPoison
            ? PoisonValue::get(scalar)
            : ConstantExpr::getBitCast(
                  ConstantInt::get(type->getContext(), lane.bits), scalar));
  return type->isVectorTy() ? ConstantVector::get(elements) : elements.front();
}

Constant *fold(const Instruction &op, Operands operands,
               const DataLayout &layout) {
  SmallVector<Constant *> constants;
  for (auto [lanes, operand] : zip_first(operands, op.operands()))
    constants.push_back(toConstant(*lanes, operand->getType()));
  if (const auto *call = dyn_cast<CallInst>(&op))
    constants.push_back(call->getCalledFunction());
  if (is_contained(constants, nullptr))
    return nullptr;
  return ConstantFoldInstOperands(&op, constants, layout);
}

} // namespace slotbench::interpreter
