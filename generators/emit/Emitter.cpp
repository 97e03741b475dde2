// Writes single ops as MLIR text. Each op has two forms: one in the `llvm`
// dialect, and one in `func`, `arith`, `cf` or `memref`. The dialect of the
// program's slots decides which is used.

#include "generators/emit/Emitter.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

using namespace llvm;

namespace slotbench::gen {

raw_ostream &operator<<(raw_ostream &out, Value value) {
  return out << '%' << value.id;
}

raw_ostream &operator<<(raw_ostream &out, Slot slot) {
  return out << '%' << slot.id;
}

raw_ostream &operator<<(raw_ostream &out, const Edge &edge) {
  out << "^bb" << edge.target.id;
  if (edge.argument)
    out << '(' << *edge.argument << " : " << edge.argument->type << ')';
  return out;
}

raw_ostream &Emitter::indent(unsigned outdent) {
  // The indentation is capped, or the size of the text would be quadratic in
  // the depth of a nest of regions.
  constexpr size_t maxIndent = 12;
  return out.indent(2 * std::min(regions.size() - outdent, maxIndent));
}

Value Emitter::constant(int64_t number, Type type) {
  if (isLLVM() && type != indexType)
    return op(type, "llvm.mlir.constant(", number, " : ", type, ") : ", type);
  return op(type, "arith.constant ", number, " : ", type);
}

Value Emitter::binary(OpName name, Value left, Value right) {
  return op(left.type, spell(name), ' ', left, ", ", right, " : ", left.type);
}

Value Emitter::compare(StringRef predicate, Value left, Value right) {
  return op(i1, isLLVM() ? "llvm.icmp \"" : "arith.cmpi ", predicate,
            isLLVM() ? "\" " : ", ", left, ", ", right, " : ", left.type);
}

Value Emitter::select(Value condition, Value ifTrue, Value ifFalse) {
  return op(ifTrue.type, spell({"llvm.select ", "arith.select "}), condition,
            ", ", ifTrue, ", ", ifFalse, isLLVM() ? " : i1, " : " : ",
            ifTrue.type);
}

Value Emitter::cast(OpName name, Value value, Type type) {
  return op(type, spell(name), ' ', value, " : ", value.type, " to ", type);
}

Slot Emitter::allocate(Type type) {
  Value address = isLLVM() ? op(type, "llvm.alloca ", elementCount, " x ", type,
                                " : (i32) -> !llvm.ptr")
                           : op(type, "memref.alloca() : memref<", type, '>');
  return {address.id, type};
}

Value Emitter::allocateAligned(Type type, unsigned alignment, Type pointer) {
  return op(pointer, "llvm.alloca ", elementCount, " x ", type,
            " {alignment = ", alignment, "} : (i32) -> ", pointer);
}

Value Emitter::load(Slot slot) {
  if (isLLVM())
    return op(slot.type, "llvm.load ", slot, " : !llvm.ptr -> ", slot.type);
  return op(slot.type, "memref.load ", slot, "[] : memref<", slot.type, '>');
}

void Emitter::store(Value value, Slot slot) {
  if (isLLVM())
    line("llvm.store ", value, ", ", slot, " : ", slot.type, ", !llvm.ptr");
  else
    line("memref.store ", value, ", ", slot, "[] : memref<", slot.type, '>');
}

std::vector<Edge> Emitter::newBlocks(size_t count) {
  std::vector<Edge> edges;
  edges.reserve(count);
  while (edges.size() < count)
    edges.emplace_back(newBlock());
  return edges;
}

void Emitter::beginBlock(Block block, std::optional<Value> argument) {
  if (shuffler)
    shuffler->beginBlock();
  indent(/*outdent=*/1) << Edge(block, argument) << ":\n";
}

void Emitter::branch(const Edge &edge) {
  line(spell({"llvm.br ", "cf.br "}), edge);
}

void Emitter::branch(Value condition, const Edge &ifTrue, const Edge &ifFalse) {
  bool swaps = shuffler && shuffler->random.oneIn(2);
  // Swapping the successors needs an xor that inverts the condition. A branch
  // that is not swapped gets an xor with 0, so that the number of ops does not
  // depend on the seed.
  if (shuffler)
    condition = binary(ops::bitXor, condition, constant(swaps, i1));
  line(spell({"llvm.cond_br ", "cf.cond_br "}), condition, ", ",
       swaps ? ifFalse : ifTrue, ", ", swaps ? ifTrue : ifFalse);
}

void Emitter::switchOn(Value selector, const Edge &otherwise,
                       ArrayRef<Edge> cases) {
  indent() << spell({"llvm.switch ", "cf.switch "}) << selector << " : i32, ";
  if (isLLVM())
    out << otherwise << " [";
  else
    out << "[default: " << otherwise << (cases.empty() ? "" : ", ");
  auto order = to_vector(seq<size_t>(cases.size()));
  if (shuffler)
    shuffler->random.shuffle(order);
  interleaveComma(order, out,
                  [&](size_t index) { out << index << ": " << cases[index]; });
  out << "]\n";
}

void Emitter::splitBlock() {
  Block next = newBlock();
  branch(next);
  beginBlock(next);
}

SmallVector<Value, 2> Emitter::openFunction(const Twine &name,
                                            ArrayRef<Type> parameters) {
  nextValue = 0;
  nextBlock = 1;
  SmallVector<Value, 2> values;
  out << spell({"llvm.func @", "func.func @"}) << name << '(';
  interleaveComma(parameters, out, [&](Type type) {
    out << values.emplace_back(newValue(type)) << ": " << type;
  });
  openRegion(RegionShape::ManyBlocks, ") -> i32");
  if (isLLVM())
    elementCount = constant(1);
  return values;
}

void Emitter::returnValue(Value result) {
  line(spell({"llvm.return ", "func.return "}), result, " : i32");
}

Value Emitter::call(const Twine &name, ArrayRef<Value> arguments) {
  Value result = newValue(i32);
  indent() << result << spell({" = llvm.call @", " = func.call @"}) << name
           << '(';
  interleaveComma(arguments, out);
  out << ") : (";
  interleaveComma(arguments, out, [&](Value value) { out << value.type; });
  out << ") -> i32\n";
  return result;
}

} // namespace slotbench::gen
