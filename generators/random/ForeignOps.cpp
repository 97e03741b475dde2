// Slots and branches of dialects that a promoter knows only through MLIR's
// interfaces. bench/check/oracle/ForeignDialect.h describes the ops.

#include "generators/random/Feature.h"

namespace slotbench::gen {
namespace {

constexpr Type kAddress = "!foreign.address";
constexpr unsigned kRecordFields = 4;

class ForeignOps final : public Feature {
public:
  using Feature::Feature;

  void writeStatement() override;
  size_t countVariables() const override { return variables.size(); }
  void endVariables(size_t count) override;

private:
  struct Variable {
    Value address;
    bool isRecord;
  };

  Value takeField(Value record, unsigned index) {
    return program.op(kAddress, "\"foreign.field\"(", record,
                      ") {index = ", index, " : i32} : (", kAddress, ") -> ",
                      kAddress);
  }
  Value pickCell(const Variable &variable) {
    if (!variable.isRecord)
      return variable.address;
    return takeField(variable.address, random.below(kRecordFields));
  }
  Value get(Value cell) {
    return program.op(i32, "\"foreign.get\"(", cell, ") : (", kAddress,
                      ") -> i32");
  }
  void set(Value cell) {
    program.line("\"foreign.set\"(", cell, ", ", host.pickValue(i32), ") : (",
                 kAddress, ", i32) -> ()");
  }
  void declare();
  void writeBranch();

  std::vector<Variable> variables;
};

void ForeignOps::declare() {
  // MLIR's interfaces do not say that a slot gets its default value again each
  // time that a loop reaches its allocation. So only slots in the outermost
  // scope rely on a default value.
  if (host.isInOutermostScope() && random.oneIn(2)) {
    Value initial = variables.empty() ? host.pickValue(i32)
                                      : get(pickCell(pickRecent(variables)));
    variables.push_back({program.op(kAddress, "\"foreign.var\"(", initial,
                                    ") : (i32) -> ", kAddress)});
    return;
  }
  bool isRecord = random.oneIn(4);
  Value address =
      program.op(kAddress, "\"foreign.", isRecord ? "record" : "var",
                 "\"() : () -> ", kAddress);
  for (unsigned index = 0; index < (isRecord ? kRecordFields : 1); ++index)
    set(isRecord ? takeField(address, index) : address);
  variables.push_back({address, isRecord});
}

/// Writes an `if` with branch ops that can pass no block arguments, or only
/// those of some types.
void ForeignOps::writeBranch() {
  if (!program.canAddBlocks() || !host.canOpenScope())
    return;
  Block arm = program.newBlock(), join = program.newBlock();
  // This slot needs a block argument at the join, of a type that a `spirv`
  // branch cannot pass.
  std::optional<Slot> slot;
  if (random.oneIn(3)) {
    slot = program.allocate(program.isLLVM() ? pointerType : indexType);
    program.store(host.pickValue(slot->type), *slot);
  }
  Value condition = host.pickCondition();
  if (random.oneIn(3))
    program.line("\"foreign.branch\"(", condition, ")[", Edge(arm), ", ",
                 Edge(join), "] : (i1) -> ()");
  else
    program.line("spirv.BranchConditional ", condition, ", ", Edge(arm), ", ",
                 Edge(join));
  program.beginBlock(arm);
  host.writeScope(std::nullopt);
  if (slot)
    program.store(host.pickValue(slot->type), *slot);
  if (random.oneIn(2))
    program.line("spirv.Branch ", Edge(join));
  else
    program.branch(join);
  program.beginBlock(join);
  if (slot)
    host.observe(program.load(*slot));
}

void ForeignOps::writeStatement() {
  uint64_t choice = random.below(16);
  if (variables.empty() || choice < 3)
    return declare();
  if (choice < 6)
    return writeBranch();
  Value cell = pickCell(pickRecent(variables));
  if (choice < 9)
    host.observeAndKeep(get(cell));
  else if (choice < 13)
    set(cell);
  else if (choice < 15 || random.oneIn(2))
    host.observeAndKeep(program.op(i32, "\"foreign.add\"(", cell, ", ",
                                   host.pickValue(i32), ") : (", kAddress,
                                   ", i32) -> i32"));
  else
    program.line("\"foreign.pin\"(", cell, ") : (", kAddress, ") -> ()");
}

void ForeignOps::endVariables(size_t count) {
  for (const Variable &variable : llvm::drop_begin(variables, count)) {
    Value cell = pickCell(variable);
    host.observe(get(cell));
    if (random.oneIn(2))
      program.line("\"foreign.free\"(", cell, ") : (", kAddress, ") -> ()");
  }
  variables.resize(count);
}

} // namespace

std::unique_ptr<Feature> createForeignOps(RandomProgram &host) {
  return std::make_unique<ForeignOps>(host);
}

} // namespace slotbench::gen
