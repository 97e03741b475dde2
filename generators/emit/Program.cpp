// Writes functions and statements, and spreads the extra blocks and ops that
// `--set blocks` and `--set ops` ask for.

#include "generators/emit/Program.h"

#include <numeric>

using namespace llvm;

namespace slotbench::gen {

uint64_t valueOf(const Parameter &parameter, const Settings &settings) {
  auto setting = settings.find(parameter.name.str());
  return setting == settings.end() ? parameter.defaultValue : setting->second;
}

std::vector<Slots> groupsOf(Slots slots, size_t width) {
  std::vector<Slots> groups;
  for (size_t first = 0; first < slots.size(); first += width)
    groups.push_back(slots.drop_front(first).take_front(width));
  return groups;
}

Program::Program(const Family &family, const ProgramSpec &spec,
                 raw_ostream &out, Shuffler *shuffler,
                 uint64_t totalAssignments)
    : Emitter(out, spec.dialect, shuffler), random(spec.seed),
      settings(spec.settings), slotCount(std::max(spec.slots, family.minSlots)),
      firstSeed(spec.seed), extraBlocks(get(kBlocksParameter)),
      extraOps(get(kOpsParameter)), totalAssignments(totalAssignments) {}

void Program::write(const Family &family, const ProgramSpec &spec,
                    raw_ostream &out) {
  // Each call of `assign` adds its share of the extra blocks and ops. To make
  // the shares even, a dry run first counts those calls.
  raw_null_ostream nowhere;
  Program dryRun(family, spec, nowhere, /*shuffler=*/nullptr,
                 /*totalAssignments=*/0);
  if (dryRun.extraBlocks != 0 || dryRun.extraOps != 0)
    family.emit(dryRun);

  uint64_t shuffleSeed = dryRun.get(kShuffleParameter);
  Shuffler shuffler(shuffleSeed);
  Program program(family, spec, shuffleSeed ? shuffler.out : out,
                  shuffleSeed ? &shuffler : nullptr, dryRun.assignments);
  family.emit(program);
  program.openFunction("main", {});
  program.returnValue(program.call(
      kChecksumFunction, {program.constant(6), program.constant(20230501)}));
  program.closeRegion();
  if (program.isInModule)
    program.line('}');
  out << shuffler.text;
}

void Program::beginModule(StringRef attributes) {
  line("module attributes {", attributes, "} {");
  isInModule = true;
}

void Program::beginFunction(const Twine &name) {
  SmallVector<Value, 2> arguments = openFunction(name, {i32, i32});
  zero = constant(0);
  one = constant(1);
  // The multiplier is odd, so that a product loses no bits, and large, so that
  // low bits affect the sign.
  multiplier = constant(static_cast<int32_t>(0x9E3779B1));
  input = mix(arguments[1], arguments[0]);
  trips = binary(ops::add, binary(ops::bitAnd, arguments[0], constant(3)), one);
}

void Program::endFunction(Value result, StringRef location) {
  addDueBlocks();
  returnValue(result);
  closeRegion(location);
}

std::vector<Slot> Program::allocateAll(ArrayRef<Type> types) {
  std::vector<size_t> order(types.size());
  std::iota(order.begin(), order.end(), 0);
  random.shuffle(order);
  std::vector<Slot> slots(types.size());
  for (size_t index : order)
    slots[index] = allocate(types[index]);
  return slots;
}

std::vector<Slot> Program::allocateAll(size_t count) {
  return allocateAll(std::vector<Type>(count, i32));
}

std::vector<Slot> Program::declareAll(size_t count) {
  std::vector<Slot> slots;
  slots.reserve(count);
  for (size_t index = 0; index < count; ++index)
    slots.push_back(allocate(i32));
  for (Slot slot : slots)
    assign(slot, freshValue());
  random.shuffle(slots);
  return slots;
}

Value Program::freshValue() {
  return binary(ops::add, input, constant(random.word()));
}

Value Program::mix(Value left, Value right) {
  return binary(ops::bitXor, binary(ops::mul, left, multiplier), right);
}

Value Program::addUnrelatedWork(Value value, uint64_t count) {
  if (count == 0)
    return value;
  Value work = input;
  for (uint64_t index = 1; index < count; ++index)
    work = index % 2 ? binary(ops::mul, work, multiplier)
                     : binary(ops::add, work, input);
  return binary(ops::add, value, work);
}

Value Program::test(Slot slot) { return compare("slt", load(slot), zero); }

Value Program::checksum(std::vector<Value> values) {
  if (values.empty())
    return zero;
  for (size_t stride = 1; stride < values.size(); stride *= 2)
    for (size_t left = 0; left + stride < values.size(); left += 2 * stride)
      values[left] = mix(values[left], values[left + stride]);
  return values.front();
}

Value Program::checksum(Slots slots) {
  std::vector<Value> values;
  values.reserve(slots.size());
  for (Slot slot : slots)
    values.push_back(load(slot));
  return checksum(std::move(values));
}

uint64_t Program::dueOf(uint64_t extra) const {
  return totalAssignments == 0 ? 0 : extra * assignments / totalAssignments;
}

void Program::addDueBlocks() {
  // Some region ops allow only one block. Extra blocks that fall due inside one
  // are added after the next assignment outside it.
  for (; canAddBlocks() && blocksAdded < dueOf(extraBlocks); ++blocksAdded)
    splitBlock();
}

void Program::assign(Slot target, Value value) {
  ++assignments;
  uint64_t opsDue = dueOf(extraOps);
  store(addUnrelatedWork(value, opsDue - opsAdded), target);
  opsAdded = opsDue;
  addDueBlocks();
}

void Program::accumulate(Slot total, Slots sources) {
  Value old = load(total);
  assign(total, mix(old, checksum(sources)));
}

void Program::update(Slots targets, Slots sources) {
  for (Slot target : targets)
    accumulate(target, random.pick(sources));
}

} // namespace slotbench::gen
