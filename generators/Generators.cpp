// Checks a request for a program against the table of families, and generates
// the program. A family is a generator of one pattern of IR, at any size.

#include "generators/Generators.h"
#include "bench/support/Errors.h"
#include "generators/families/Families.h"
#include "generators/motif/Motif.h"
#include "generators/random/RandomProgram.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

using namespace llvm;
using namespace slotbench;

StringRef slotbench::dialectName(SlotDialect dialect) {
  return dialect == SlotDialect::LLVM ? "llvm" : "memref";
}

Expected<SlotDialect> slotbench::parseDialect(StringRef name) {
  for (SlotDialect dialect : {SlotDialect::LLVM, SlotDialect::MemRef})
    if (name.equals_insensitive(dialectName(dialect)))
      return dialect;
  return unknownName("dialect", name, {"llvm", "memref"});
}

Expected<Settings> slotbench::parseSettings(ArrayRef<std::string> assignments) {
  Settings settings;
  for (StringRef assignment : assignments) {
    auto [key, value] = assignment.split('=');
    if (key.trim().empty() ||
        value.trim().getAsInteger(10, settings[key.trim().str()]))
      return fail("bad setting '{0}': write KEY=VALUE with a whole number that "
                  "is not negative, as in ops=1000",
                  assignment);
  }
  return settings;
}

const Parameter *Family::findParameter(StringRef parameterName) const {
  for (const Parameter &parameter : parameters)
    if (parameter.name == parameterName)
      return &parameter;
  return nullptr;
}

ArrayRef<Family> slotbench::getFamilies() {
  static const std::vector<Family> table = [] {
    std::vector<Family> families = {
#define SLOTBENCH_FAMILY(FUNCTION) gen::FUNCTION(),
#include "generators/families/Families.def"
    };
    for (Family &family : families)
      append_values(family.parameters, gen::kBlocksParameter,
                    gen::kOpsParameter, gen::kShuffleParameter);
    return families;
  }();
  return table;
}

template <typename Range>
static std::vector<std::string> namesOf(const Range &entries) {
  std::vector<std::string> names;
  names.reserve(entries.size());
  for (const auto &entry : entries)
    names.push_back(entry.name.str());
  return names;
}

Expected<const Family &> slotbench::findFamily(StringRef name) {
  static const Family unlisted[] = {gen::randomPrograms(), gen::motifs()};
  for (const Family &family : concat<const Family>(getFamilies(), unlisted))
    if (family.name == name)
      return family;
  return unknownName("family", name, namesOf(getFamilies()));
}

static Error validateSettings(const Family &family, const ProgramSpec &spec) {
  for (const auto &[name, value] : spec.settings) {
    const Parameter *parameter = family.findParameter(name);
    if (!parameter)
      return unknownName((family.name + " parameter").str(), name,
                         namesOf(family.parameters));
    if (value < parameter->min || value > parameter->max)
      return fail("{0}: {1}={2} is out of range; it goes from {3} to {4}",
                  family.name, name, value, parameter->min, parameter->max);
  }
  uint64_t scaledSize = spec.slots;
  for (const Parameter &parameter : family.parameters) {
    if (!parameter.multipliesSize)
      continue;
    uint64_t value = gen::valueOf(parameter, spec.settings);
    scaledSize = SaturatingMultiply(scaledSize, value);
    if (scaledSize > kMaxScaledSize)
      return fail("{0}: a size of {1} times {2}={3} is past the limit of {4}; "
                  "lower one of them",
                  family.name, spec.slots, parameter.name, value,
                  kMaxScaledSize);
  }
  return Error::success();
}

Error slotbench::validate(const ProgramSpec &spec) {
  Expected<const Family &> family = findFamily(spec.family);
  if (!family)
    return family.takeError();
  if (spec.slots == 0 || spec.slots > kMaxSlots)
    return fail(
        "{0}: a size of {1} is out of range; --slots goes from 1 to {2}",
        family->name, spec.slots, kMaxSlots);
  if (!family->supports(spec.dialect))
    return fail("{0} has no {1} form; its only dialect is llvm", family->name,
                dialectName(spec.dialect));
  return validateSettings(*family, spec);
}

Error slotbench::generate(const ProgramSpec &spec, raw_ostream &out) {
  if (Error error = validate(spec))
    return error;
  gen::Program::write(cantFail(findFamily(spec.family)), spec, out);
  return Error::success();
}
