// Writes the text of each region op, with and without a result.

#include "generators/emit/Regions.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace slotbench::gen {
namespace {

class RegionWriter {
public:
  RegionWriter(Program &program, const RegionOp &op)
      : program(program), op(op), result(program.newValue(i32)),
        initial(op.initial.value_or(program.input)) {}

  Value write();

private:
  void writeFor();
  void writeWhile();
  void writeIndexSwitch();
  void writeExecuteRegion();
  void writeParallel();
  void writeReduction(Value operand);
  void writeAffineParallel();
  /// Writes an `scf.if` or an `affine.if`. `head` is the op's name and
  /// condition.
  template <typename... Parts>
  void writeIf(StringRef terminator, const Parts &...head);

  /// Returns "%result = " if the op has a result, and otherwise nothing.
  std::string binding() const {
    return op.initial ? formatv("{0} = ", result).str() : "";
  }
  StringRef resultType() const { return op.initial ? " -> (i32)" : ""; }
  void yield(StringRef terminator, Value value);
  /// Writes the body of the open region, and closes the region. Arm 0 is the
  /// op's main region and arm 1 its other one, such as an else. Without
  /// `op.secondArm`, arm 1 gets only a terminator.
  void finishArm(StringRef terminator, unsigned arm, Value value);

  Program &program;
  const RegionOp &op;
  Value result, initial;
};

void RegionWriter::yield(StringRef terminator, Value value) {
  if (op.initial)
    program.line(terminator, ' ', value, " : i32");
  else
    program.line(terminator);
}

void RegionWriter::finishArm(StringRef terminator, unsigned arm, Value value) {
  yield(terminator, arm == 0 || op.secondArm ? op.body(arm, value) : value);
  program.closeRegion();
}

void RegionWriter::writeFor() {
  bool affine = op.kind == RegionKind::AffineFor;
  Value counter = program.newValue(affine ? indexType : i32);
  Value carried = op.initial ? program.newValue(i32) : initial;
  std::string carries =
      op.initial ? formatv(" iter_args({0} = {1})", carried, initial).str()
                 : "";
  if (affine)
    program.openRegion(RegionShape::OneBlock, binding(), "affine.for ", counter,
                       " = 0 to ", op.control, carries, resultType());
  else
    program.openRegion(RegionShape::OneBlock, binding(), "scf.for ", counter,
                       " = ", program.zero, " to ", op.control, " step ",
                       program.one, carries, resultType(), " : i32");
  finishArm(affine ? "affine.yield" : "scf.yield", 0, carried);
}

template <typename... Parts>
void RegionWriter::writeIf(StringRef terminator, const Parts &...head) {
  program.openRegion(RegionShape::OneBlock, binding(), head..., resultType());
  finishArm(terminator, 0, initial);
  if (op.secondArm || op.initial) {
    program.openRegion(RegionShape::OneBlock, "else");
    finishArm(terminator, 1, initial);
  }
}

/// The `scf.while` always carries its loop counter. If `op.initial` asks for a
/// result, that value is carried before the counter, since `%name` alone refers
/// to the first of an op's results.
void RegionWriter::writeWhile() {
  auto pair = [&](Value carried, Value counter) {
    return op.initial ? formatv("{0}, {1}", carried, counter).str()
                      : formatv("{0}", counter).str();
  };
  StringRef types = op.initial ? "i32, i32" : "i32";
  Value counter = program.newValue(i32);
  Value carried = op.initial ? program.newValue(i32) : initial;
  program.openRegion(
      RegionShape::OneBlock, result, op.initial ? ":2" : "", " = scf.while (",
      op.initial ? formatv("{0} = {1}, ", carried, initial).str() : "", counter,
      " = ", program.zero, ") : (", types, ") -> (", types, ')');
  if (op.secondArm)
    carried = op.body(1, carried);
  program.line("scf.condition(", program.compare("slt", counter, op.control),
               ") ", pair(carried, counter), " : ", types);
  program.closeRegion();

  counter = program.newValue(i32);
  carried = op.initial ? program.newValue(i32) : initial;
  program.openRegion(RegionShape::OneBlock, "do");
  program.line("^bb0(", op.initial ? formatv("{0}: i32, ", carried).str() : "",
               counter, ": i32):");
  carried = op.body(0, carried);
  program.line("scf.yield ",
               pair(carried, program.binary(ops::add, counter, program.one)),
               " : ", types);
  program.closeRegion();
}

void RegionWriter::writeIndexSwitch() {
  Value selector = program.cast(ops::indexCast, op.control, indexType);
  program.line(binding(), "scf.index_switch ", selector,
               op.initial ? " -> i32" : "");
  program.openRegion(RegionShape::OneBlock, "case 0");
  finishArm("scf.yield", 0, initial);
  program.openRegion(RegionShape::OneBlock, "case 1");
  yield("scf.yield", initial);
  program.closeRegion();
  program.openRegion(RegionShape::OneBlock, "default");
  finishArm("scf.yield", 1, initial);
}

void RegionWriter::writeExecuteRegion() {
  program.openRegion(RegionShape::ManyBlocks, binding(), "scf.execute_region",
                     resultType());
  if (op.secondArm) {
    Block first = program.newBlock();
    Block second = program.newBlock();
    program.branch(op.control, first, second);
    program.beginBlock(second);
    yield("scf.yield", op.body(1, initial));
    program.beginBlock(first);
  }
  finishArm("scf.yield", 0, initial);
}

void RegionWriter::writeParallel() {
  Value count = program.cast(ops::indexCast, op.control, indexType);
  Value counter = program.newValue(indexType);
  if (op.kind == RegionKind::Forall) {
    program.openRegion(RegionShape::OneBlock, "scf.forall (", counter, ") in (",
                       count, ')');
  } else {
    Value start = program.constant(0, indexType);
    Value step = program.constant(1, indexType);
    program.openRegion(
        RegionShape::OneBlock, binding(), "scf.parallel (", counter, ") = (",
        start, ") to (", count, ") step (", step, ')',
        op.initial ? formatv(" init ({0})", initial).str() : "", resultType());
  }
  Value yielded = op.body(0, program.cast(ops::indexCast, counter, i32));
  if (op.initial)
    writeReduction(yielded);
  program.closeRegion();
}

/// MLIR 17 cannot read this form of `scf.reduce`. The generated benchmarks must
/// be readable by that release, so only the random test programs have
/// reductions.
void RegionWriter::writeReduction(Value operand) {
  Value left = program.newValue(i32);
  Value right = program.newValue(i32);
  program.openRegion(RegionShape::OneBlock, "scf.reduce(", operand, " : i32)");
  program.line("^bb0(", left, ": i32, ", right, ": i32):");
  Value sum = program.binary(ops::add, left, right);
  if (op.secondArm)
    sum = program.binary(ops::add, sum, op.body(1, initial));
  yield("scf.reduce.return", sum);
  program.closeRegion();
}

void RegionWriter::writeAffineParallel() {
  Value counter = program.newValue(indexType);
  program.openRegion(RegionShape::OneBlock, binding(), "affine.parallel (",
                     counter, ") = (0) to (symbol(", op.control, "))",
                     op.initial ? " reduce (\"addi\")" : "", resultType());
  finishArm("affine.yield", 0, program.cast(ops::indexCast, counter, i32));
}

Value RegionWriter::write() {
  switch (op.kind) {
  case RegionKind::For:
  case RegionKind::AffineFor:
    writeFor();
    break;
  case RegionKind::If:
    writeIf("scf.yield", "scf.if ", op.control);
    break;
  case RegionKind::AffineIf:
    writeIf("affine.yield", "affine.if affine_set<()[s0] : (s0 - 2 >= 0)>()[",
            op.control, ']');
    break;
  case RegionKind::While:
    writeWhile();
    break;
  case RegionKind::IndexSwitch:
    writeIndexSwitch();
    break;
  case RegionKind::ExecuteRegion:
    writeExecuteRegion();
    break;
  case RegionKind::Forall:
  case RegionKind::Parallel:
    writeParallel();
    break;
  case RegionKind::AffineParallel:
    writeAffineParallel();
    break;
  }
  return result;
}

} // namespace

Value emitRegionOp(Program &program, const RegionOp &op) {
  return RegionWriter(program, op).write();
}

void emitPlainRegionOp(Program &program, RegionKind kind, Value control,
                       Statements body) {
  auto arm = [&](unsigned, Value value) {
    body();
    return value;
  };
  emitRegionOp(program, {.kind = kind, .control = control, .body = arm});
}

void emitNested(Program &program, RegionKind kind, Slot steering, Value trips,
                Statements body) {
  Value control = trips;
  if (kind == RegionKind::If || kind == RegionKind::IndexSwitch) {
    // The body is entered for seven values in eight, so that executing the
    // program reaches the deep levels of a nest.
    Value value = program.load(steering);
    control = program.compare("uge", value, program.constant(1 << 29));
    if (kind == RegionKind::IndexSwitch)
      control = program.select(control, program.zero, trips);
  }
  emitPlainRegionOp(program, kind, control, body);
}

} // namespace slotbench::gen
