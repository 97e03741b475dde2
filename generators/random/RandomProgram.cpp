// Writes the functions and scopes of a random program, and chooses its
// statements and their operands.

#include "generators/random/RandomProgram.h"
#include "generators/emit/Intrinsics.h"
#include "generators/random/Feature.h"
#include "generators/random/Scalars.h"

namespace slotbench::gen {

constexpr Parameter kForeignParameter{
    .name = kForeignSetting,
    .help = "1 adds ops of a dialect that only `slotbench check` knows",
    .max = 1};

Family randomPrograms() {
  return {.name = kRandomFamily,
          .summary = "every construct mixed, for `slotbench check`",
          .controlFlow = ControlFlow::SCF,
          .sizeUnit = "statements",
          .parameters = {kForeignParameter},
          .emit = [](Program &program) { RandomProgram(program).write(); }};
}

RandomProgram::RandomProgram(Program &program)
    : program(program), random(program.random), budget(program.size()) {}

RandomProgram::~RandomProgram() = default;

/// Chooses the kinds of statement for this program. It leaves out half of the
/// rarer kinds, so that those which remain meet each other often, and no one
/// fault hides all others.
void RandomProgram::chooseStatements() {
  enum Use : uint8_t { Always, Sometimes, SometimesInLLVM, SometimesInMemRef };
  constexpr struct {
    Statement statement;
    unsigned weight;
    Use use;
  } kinds[] = {
      {&RandomProgram::readSlot, 5, Always},
      {&RandomProgram::writeSlot, 5, Always},
      {&RandomProgram::modifySlot, 3, Always},
      {&RandomProgram::declareScalar, 2, Always},
      {&RandomProgram::writeBlocks, 3, Always},
      {&RandomProgram::writeCountedLoop, 1, Always},
      {&RandomProgram::writeSequentialRegion, 8, Sometimes},
      {&RandomProgram::writeAffineRegion, 2, Sometimes},
      {&RandomProgram::writeParallelRegion, 2, Sometimes},
      {&RandomProgram::returnEarly, 1, Sometimes},
      {&RandomProgram::readAndIgnore, 2, Sometimes},
      {&RandomProgram::storeBack, 3, Sometimes},
      {&RandomProgram::swapSlots, 3, Sometimes},
      {&RandomProgram::accessGuarded, 5, Sometimes},
      {&RandomProgram::escape, 2, Sometimes},
      {&RandomProgram::accessAffine, 3, SometimesInMemRef},
      {&RandomProgram::declarePointer, 3, SometimesInLLVM},
      {&RandomProgram::redirectPointer, 1, SometimesInLLVM},
      {&RandomProgram::accessPart, 3, SometimesInLLVM},
      {&RandomProgram::accessThroughView, 2, SometimesInLLVM},
      {&RandomProgram::accessVolatile, 1, SometimesInLLVM},
      {&RandomProgram::setMemory, 2, SometimesInLLVM},
      {&RandomProgram::copyMemory, 3, SometimesInLLVM},
      {&RandomProgram::restartLifetime, 2, SometimesInLLVM},
      {&RandomProgram::declareToDebugger, 2, SometimesInLLVM},
  };
  Use inThisDialect = program.isLLVM() ? SometimesInLLVM : SometimesInMemRef;
  for (auto [statement, weight, use] : kinds)
    if (use == Always ||
        (random.oneIn(2) && (use == Sometimes || use == inThisDialect)))
      statements.insert(statements.end(), weight, statement);
}

/// Chooses this program's features, which are optional groups of statements
/// (see Feature.h). Together they write two in five of the program's
/// statements.
void RandomProgram::chooseFeatures() {
  if (program.isLLVM() && !random.oneIn(3))
    features.push_back(createByteBuffers(*this));
  if (!program.isLLVM() && random.oneIn(2))
    features.push_back(createMemRefBuffers(*this));
  if (program.get(kForeignParameter) != 0)
    features.push_back(createForeignOps(*this));
  if (!features.empty())
    statements.insert(statements.end(), statements.size() * 2 / 3,
                      &RandomProgram::writeFeatureStatement);
}

void RandomProgram::writeFeatureStatement() {
  features[random.below(features.size())]->writeStatement();
}

/// Defines the functions that the program calls. `@record(trace, value)` hashes
/// a value into the slot `trace`, which becomes the program's result.
/// `@spend(fuel)` decrements the slot `fuel`, which bounds the backward
/// branches, and returns its old value.
void RandomProgram::defineHelpers() {
  defineEscape(program);

  auto parameters =
      program.openFunction("record", {program.addressType(), i32});
  Slot state{parameters[0].id, i32};
  Value old = program.load(state);
  Value scaled = program.binary(ops::mul, old, program.constant(16777619));
  program.store(program.binary(ops::add, scaled, parameters[1]), state);
  program.returnValue(old);
  program.closeRegion();

  defineFetchAndAdd(program, "spend", -1);
}

void RandomProgram::write() {
  if (program.isLLVM())
    target = pickTarget(random);
  chooseStatements();
  chooseFeatures();
  llvm::StringRef entryLocation;
  if (llvm::is_contained(statements, &RandomProgram::declareToDebugger))
    entryLocation = defineDebugScope(program);
  if (!target.attributes.empty())
    program.beginModule(target.attributes);
  defineHelpers();

  // Sometimes add a second function with slots, so that a threaded promoter has
  // work for two threads.
  llvm::StringRef callee = random.oneIn(4) ? "callee" : "";
  if (!callee.empty())
    writeFunction(callee, 4, "");
  location = entryLocation;
  writeFunction(kChecksumFunction, budget, callee);
}

void RandomProgram::writeFunction(llvm::StringRef name, uint64_t statementCount,
                                  llvm::StringRef callee) {
  program.beginFunction(name);
  trace = program.allocate(i32);
  fuel = program.allocate(i32);
  program.store(program.input, trace);
  program.store(program.constant(64), fuel);
  once = program.cast(ops::extend,
                      program.compare("ne", program.trips, program.one), i32);
  tripsSymbol = program.cast(ops::indexCast, program.trips, indexType);
  onceSymbol = program.cast(ops::indexCast, once, indexType);
  values = {program.input};
  if (!callee.empty())
    observeAndKeep(program.call(callee, {program.input, program.trips}));
  withScope([&] {
    for (uint64_t count = 1 + random.below(4); count > 0; --count)
      declareScalar();
    for (const auto &feature : features)
      feature->beginFunction();
    writeStatements(statementCount);
  });
  program.endFunction(program.load(trace), location);
}

void RandomProgram::writeStatements(uint64_t count) {
  for (; count > 0 && budget > 0; --count) {
    --budget;
    (this->*random.pick(statements))();
  }
}

Value RandomProgram::writeScope(std::optional<Value> incoming,
                                Statement first) {
  Value result;
  withScope([&] {
    if (incoming)
      values.push_back(*incoming);
    ++scopeDepth;
    if (first)
      (this->*first)();
    writeStatements(random.below(4));
    --scopeDepth;
    result = pickWord();
  });
  return result;
}

void RandomProgram::withScope(Statements body) {
  size_t outerVariables = variables.size(), outerValues = values.size();
  llvm::SmallVector<size_t> outerCounts;
  for (const auto &feature : features)
    outerCounts.push_back(feature->countVariables());
  body();
  for (auto [feature, count] : llvm::zip_equal(features, outerCounts))
    feature->endVariables(count);
  for (const Variable &variable : llvm::drop_begin(variables, outerVariables)) {
    if (variable.isReadLast)
      observe(program.load(variable.slot));
    if (variable.hasMarkers)
      emitLifetimeEnd(program, variable.slot);
  }
  variables.resize(outerVariables);
  values.resize(outerValues);
}

/// Returns the last few of `all`. Choosing among those keeps the accesses of a
/// long program close enough to interact, and the cost of generating it linear.
template <typename T>
static llvm::ArrayRef<T> latest(llvm::ArrayRef<T> all) {
  return all.take_back(12);
}

std::optional<RandomProgram::Variable>
RandomProgram::pickVariable(Access access, Filter filter) {
  size_t first = access == Access::Write ? firstWritable : 0;
  llvm::SmallVector<Variable> choices;
  llvm::copy_if(latest(llvm::ArrayRef(variables).drop_front(first)),
                std::back_inserter(choices), filter);
  if (choices.empty())
    return std::nullopt;
  return random.pick(choices);
}

Slot RandomProgram::pickSlot(Access access) {
  std::optional<Variable> variable =
      pickVariable(access, [](const Variable &choice) { return !choice.flag; });
  if (!variable) {
    declareScalar();
    variable = variables.back();
  }
  Slot slot = variable->slot;
  for (unsigned left = variable->indirections; left > 0; --left)
    slot = {program.load(slot).id, left == 1 ? i32 : pointerType};
  return slot;
}

Value RandomProgram::pickWord() {
  return toWord(program, random.pick(latest(llvm::ArrayRef(values))));
}

/// Returns a value of `type`. It is often the result of a load, so that one op
/// that promotion erases is an operand of another.
Value RandomProgram::pickValue(Type type) {
  Value value = random.pick(latest(llvm::ArrayRef(values)));
  if (value.type == type && random.oneIn(2))
    return value;
  Value word = toWord(program, value);
  return fromWord(
      program, program.binary(ops::add, word, program.constant(random.word())),
      type);
}

Value RandomProgram::pickCondition() {
  Value word = pickWord();
  word = program.mix(word, program.freshValue());
  return program.compare("slt", word, program.zero);
}

void RandomProgram::observe(Value value) {
  program.call("record", {program.addressOf(trace), toWord(program, value)});
}

} // namespace slotbench::gen
