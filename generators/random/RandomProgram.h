// Random programs, which mix every construct in order to catch a faulty
// promoter.
//
// They are free of undefined behaviour by construction, so any change in their
// result is the promoter's fault:
// - A slot is written when it is declared, or has a flag that guards its reads.
// - Poison and unwritten bytes are moved about, but never reach the result.
// - Region loops are counted. A backward branch decrements a counter, the fuel,
//   and is not taken once that has run out.
// - A parallel loop runs at most once, so nothing races.
// Loaded values are hashed into a slot, the trace. The addresses of the trace
// and the fuel escape, so that those two slots are never promoted.
//
// The size is a number of statements, and no random choice depends on it. A
// smaller size therefore gives the same program cut short, which is how a
// failing program is shrunk.

#ifndef SLOTBENCH_GENERATORS_RANDOM_RANDOMPROGRAM_H
#define SLOTBENCH_GENERATORS_RANDOM_RANDOMPROGRAM_H

#include "generators/emit/Regions.h"
#include "generators/random/Target.h"

namespace slotbench::gen {

/// Describes random programs as a `Family`, a named generator of IR, so that
/// they can be generated like the benchmarks. Families.def does not list it.
Family randomPrograms();

class Feature;

class RandomProgram {
public:
  using Statement = void (RandomProgram::*)();

  explicit RandomProgram(Program &program);
  ~RandomProgram();
  void write();

  // The methods that a `Feature` uses to write its statements.
  Program &getProgram() { return program; }
  const Target &getTarget() const { return target; }
  bool hasDebugScope() const { return !location.empty(); }
  bool isInOutermostScope() const { return scopeDepth == 0; }
  bool canOpenScope() const { return scopeDepth < maxScopeDepth; }
  /// Writes a few statements in a scope of their own, and returns an i32 that
  /// they computed.
  Value writeScope(std::optional<Value> incoming, Statement first = nullptr);
  Value pickWord();
  Value pickValue(Type type);
  Value pickCondition();
  /// Mixes `value` into the program's result.
  void observe(Value value);
  /// Mixes `value` into the program's result, and lets later statements use it.
  void observeAndKeep(Value value) { observe(values.emplace_back(value)); }

private:
  struct Variable {
    Slot slot;
    /// The number of loads that lead from the slot to the address of an i32.
    unsigned indirections = 0;
    /// If `flag` is set, `slot` may be read only while the flag holds 1.
    std::optional<Slot> flag;
    /// Whether the slot may get accesses that prevent its promotion. If every
    /// slot could, few would be left to promote.
    bool mayBeUnpromotable = false;
    bool hasMarkers = false;
    bool isReadLast = false;
  };

  static constexpr unsigned maxScopeDepth = 5;

  enum class Access : uint8_t { Read, Write };
  using Filter = llvm::function_ref<bool(const Variable &)>;

  // RandomProgram.cpp: scopes, and the choice of statements and operands.
  void chooseStatements();
  void defineHelpers();
  void chooseFeatures();
  void writeFunction(llvm::StringRef name, uint64_t statementCount,
                     llvm::StringRef callee);
  void writeStatements(uint64_t count);
  void writeFeatureStatement();
  /// Calls `body`, and then ends the scope of the variables that it declared.
  void withScope(Statements body);
  std::optional<Variable> pickVariable(Access access, Filter filter);
  /// Returns a slot that is wholly initialised, after loading any pointers that
  /// lead to it.
  Slot pickSlot(Access access);

  // Accesses.cpp
  void declare(Variable variable, Type allocated);
  void declareScalar();
  void declareGuarded();
  void declarePointer();
  void readSlot();
  void readAndIgnore();
  void writeSlot();
  void modifySlot();
  void storeBack();
  void swapSlots();
  void accessGuarded();
  void redirectPointer();
  void escape();
  void accessAffine();

  // LLVMAccesses.cpp
  void accessAtRandom(Slot slot);
  void accessPart();
  void accessThroughView();
  void accessVolatile();
  void setMemory();
  void copyMemory();
  void restartLifetime();
  void declareToDebugger();
  /// Picks an initialised variable that holds a number or a vector of whole
  /// bytes.
  std::optional<Variable> pickBytes(Access access);

  // ControlFlow.cpp
  void writeBlocks();
  void writeCountedLoop();
  void writeTerminator(llvm::ArrayRef<Edge> blocks, size_t next, Value value);
  void writeSequentialRegion();
  void writeAffineRegion();
  void writeParallelRegion();
  void writeRegionOp(RegionKind kind, Value control, Statement first = nullptr);
  void returnEarly();
  void writeIf(Value condition, Statements body);

  Program &program;
  Random &random;
  /// The kinds of statement that this program uses, repeated by their weights.
  std::vector<Statement> statements;
  std::vector<std::unique_ptr<Feature>> features;
  Target target;
  /// The text of the current function's location, if it has debug info.
  llvm::StringRef location;
  uint64_t budget;
  /// The number of open scopes, and how many of them are region ops.
  unsigned scopeDepth = 0, regionDepth = 0;

  /// The variables and values that are in scope, outermost first.
  std::vector<Variable> variables;
  std::vector<Value> values;
  /// The index of the first variable that may be written. A parallel loop can
  /// raise it, since a write to an outer slot would prevent that slot's
  /// promotion.
  size_t firstWritable = 0;

  Slot trace, fuel;
  /// Two affine symbols. The first is from 1 to 4, and the second is 0 or 1.
  Value tripsSymbol, onceSymbol;
  /// `onceSymbol` as an i32.
  Value once;
};

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_RANDOM_RANDOMPROGRAM_H
