// Writes single ops as text, either in the `llvm` dialect or in `func`,
// `arith`, `cf` and `memref`. Ops of those four dialects are written in syntax
// that MLIR 17 to 22 all read.
//
// C++ leaves open the order in which a call's arguments are evaluated, and the
// generated text must not depend on the compiler. So at most one argument of
// any call may write an op or draw a random number.

#ifndef SLOTBENCH_GENERATORS_EMIT_EMITTER_H
#define SLOTBENCH_GENERATORS_EMIT_EMITTER_H

#include "generators/Generators.h"
#include "generators/emit/Shuffler.h"

#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/raw_ostream.h"

#include <optional>

namespace slotbench::gen {

/// An MLIR type, as text. The text must outlive the emitter.
using Type = llvm::StringRef;
inline constexpr Type i1 = "i1", i8 = "i8", i16 = "i16", i32 = "i32",
                      i64 = "i64", f32 = "f32", f64 = "f64",
                      indexType = "index", pointerType = "!llvm.ptr";

struct Value {
  unsigned id = 0;
  Type type;
};

/// An address, and the type that is loaded from it and stored to it.
struct Slot {
  unsigned id = 0;
  Type type;

  /// Returns the same address, accessed as `other`. Only for the `llvm`
  /// dialect.
  Slot as(Type other) const { return {id, other}; }
};

struct Block {
  unsigned id = 0;
};

/// A branch target, with the value for its argument if it has one.
struct Edge {
  Edge(Block target, std::optional<Value> argument = std::nullopt)
      : target(target), argument(argument) {}

  Block target;
  std::optional<Value> argument;
};

llvm::raw_ostream &operator<<(llvm::raw_ostream &out, Value value);
llvm::raw_ostream &operator<<(llvm::raw_ostream &out, Slot slot);
llvm::raw_ostream &operator<<(llvm::raw_ostream &out, const Edge &edge);

/// An op's name in a program with `llvm` slots, and in one with `memref` slots.
struct OpName {
  llvm::StringRef inLLVM, inMemRef;
};

namespace ops {
inline constexpr OpName add{"llvm.add", "arith.addi"};
inline constexpr OpName mul{"llvm.mul", "arith.muli"};
inline constexpr OpName bitAnd{"llvm.and", "arith.andi"};
inline constexpr OpName bitXor{"llvm.xor", "arith.xori"};
inline constexpr OpName remainder{"llvm.urem", "arith.remui"};
inline constexpr OpName shiftRight{"llvm.lshr", "arith.shrui"};
inline constexpr OpName extend{"llvm.zext", "arith.extui"};
inline constexpr OpName truncate{"llvm.trunc", "arith.trunci"};
inline constexpr OpName bitcast{"llvm.bitcast", "arith.bitcast"};
inline constexpr OpName indexCast{"arith.index_cast", "arith.index_cast"};
} // namespace ops

/// Whether a region may hold more than one block.
enum class RegionShape : uint8_t { OneBlock, ManyBlocks };

class Emitter {
public:
  /// If `shuffler` is not null, `out` must be `shuffler->out`.
  Emitter(llvm::raw_ostream &out, SlotDialect dialect, Shuffler *shuffler)
      : out(out), dialect(dialect), shuffler(shuffler) {}

  bool isLLVM() const { return dialect == SlotDialect::LLVM; }

  /// Writes `parts` as one line. It serves for ops that have no method here.
  template <typename... Parts>
  void line(const Parts &...parts) {
    (indent() << ... << parts) << '\n';
  }
  /// Writes an op with one result of `type`, and returns that result.
  template <typename... Parts>
  Value op(Type type, const Parts &...parts) {
    Value result = newValue(type);
    line(result, " = ", parts...);
    return result;
  }
  /// Writes `parts` and the brace that opens a region.
  template <typename... Parts>
  void openRegion(RegionShape shape, const Parts &...parts) {
    line(parts..., " {");
    regions.push_back(shape);
    if (shuffler)
      shuffler->openRegion();
  }
  /// Writes the brace that closes a region, and `parts`.
  template <typename... Parts>
  void closeRegion(const Parts &...parts) {
    if (shuffler)
      shuffler->closeRegion();
    regions.pop_back();
    line('}', parts...);
  }
  bool canAddBlocks() const {
    return regions.back() == RegionShape::ManyBlocks;
  }

  Value newValue(Type type) { return {nextValue++, type}; }
  Value constant(int64_t number, Type type = i32);
  Value binary(OpName name, Value left, Value right);
  /// `predicate` is one that both dialects know, such as `slt`.
  Value compare(llvm::StringRef predicate, Value left, Value right);
  Value select(Value condition, Value ifTrue, Value ifFalse);
  Value cast(OpName name, Value value, Type type);

  Slot allocate(Type type);
  /// Writes an `llvm.alloca` with an alignment, and returns its address, which
  /// has the type `pointer`.
  Value allocateAligned(Type type, unsigned alignment,
                        Type pointer = pointerType);
  Value load(Slot slot);
  void store(Value value, Slot slot);
  /// Returns the address of a slot as a value. In `memref`, the slot must hold
  /// an i32.
  Value addressOf(Slot slot) const { return {slot.id, addressType()}; }
  Type addressType() const { return isLLVM() ? pointerType : "memref<i32>"; }

  Block newBlock() { return {nextBlock++}; }
  /// Creates `count` blocks, and returns an edge to each.
  std::vector<Edge> newBlocks(size_t count);
  void beginBlock(Block block, std::optional<Value> argument = std::nullopt);
  void branch(const Edge &edge);
  void branch(Value condition, const Edge &ifTrue, const Edge &ifFalse);
  /// Case `i` is taken when `selector` is `i`.
  void switchOn(Value selector, const Edge &otherwise,
                llvm::ArrayRef<Edge> cases);
  /// Ends the block with a branch to a new one.
  void splitBlock();

  /// Begins a function that returns an i32, and returns its parameters.
  llvm::SmallVector<Value, 2> openFunction(const llvm::Twine &name,
                                           llvm::ArrayRef<Type> parameters);
  void returnValue(Value result);
  Value call(const llvm::Twine &name, llvm::ArrayRef<Value> arguments);

private:
  llvm::raw_ostream &indent(unsigned outdent = 0);
  llvm::StringRef spell(OpName name) const {
    return isLLVM() ? name.inLLVM : name.inMemRef;
  }

  llvm::raw_ostream &out;
  SlotDialect dialect;
  /// Null unless the order of blocks and successors is to be shuffled.
  Shuffler *shuffler;
  /// The open regions, outermost first.
  llvm::SmallVector<RegionShape> regions;
  unsigned nextValue = 0;
  unsigned nextBlock = 0;
  /// The constant 1 that each `llvm.alloca` of this function takes.
  Value elementCount;
};

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_EMIT_EMITTER_H
