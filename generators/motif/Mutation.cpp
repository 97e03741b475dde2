// Draws, mutates and shrinks the codes of motifs. A motif is a small pattern of
// IR that `slotbench search` repeats, and its code is a list of decimal
// numbers. Motif.cpp says what each digit means.

#include "generators/motif/Mutation.h"

#include <set>

using namespace llvm;

namespace slotbench::gen {

/// The most digits that Motif.cpp reads from one number.
static constexpr size_t kDigits = 12;
static constexpr StringLiteral kParameterNames[] = {
    "layout", "part1", "part2", "part3",  "part4",  "part5", "part6",
    "part7",  "part8", "part9", "part10", "part11", "part12"};

static char drawDigit(size_t position, Random &random) {
  return char(position == 0 ? '1' + random.below(9) : '0' + random.below(10));
}

static std::string drawNumber(Random &random) {
  std::string digits;
  while (digits.size() < kDigits)
    digits += drawDigit(digits.size(), random);
  return digits;
}

/// Many digits have no effect, so different codes can mean one motif.
static bool areSameMotif(const MotifCode &a, const MotifCode &b) {
  return describe(Motif(a)) == describe(Motif(b));
}

static MotifCode drawMotif(Random &random) {
  MotifCode code(1 + 2 * Motif::kVariables + random.below(5));
  for (std::string &number : code)
    number = drawNumber(random);
  // Give each variable a load and a store, so that each tests the motif's
  // control flow separately. The first three digits of an access choose its
  // kind, its block and its variable.
  for (unsigned index = 0; index < 2 * Motif::kVariables; ++index) {
    code[1 + index][0] = index % 2 ? '3' : '1';
    code[1 + index][2] = char('0' + index / 2);
  }
  return code;
}

static void mutateOnce(MotifCode &code, Random &random) {
  size_t index = random.below(code.size());
  uint64_t choice = random.below(8);
  if (choice == 0 && index > 0) {
    code.erase(code.begin() + ptrdiff_t(index));
    return;
  }
  if (choice <= 2 && code.size() < std::size(kParameterNames)) {
    code.push_back(index > 0 && choice == 1 ? code[index] : drawNumber(random));
    index = code.size() - 1;
  }
  size_t position = random.below(kDigits);
  code[index].resize(kDigits, '0');
  code[index][position] = drawDigit(position, random);
}

MotifCode MotifPool::next() {
  if (records.empty() || random.oneIn(2))
    return drawMotif(random);
  // The parent is a motif that has had the highest value so far of some cost.
  // One that leads in many costs is no more likely to be picked than any other.
  std::set<MotifCode> holders;
  for (const auto &[cost, code] : make_second_range(records))
    holders.insert(code);
  MotifCode parent = random.pick(to_vector<0>(holders)), mutant = parent;
  while (areSameMotif(mutant, parent) || random.oneIn(2))
    mutateOnce(mutant, random);
  return mutant;
}

void MotifPool::offer(const MotifCode &code, const std::string &name,
                      double cost) {
  if (auto [record, isNew] = records.try_emplace(name, cost, code);
      cost > record->second.first)
    record->second = {cost, code};
}

MotifCode shrinkMotif(MotifCode code,
                      function_ref<bool(const MotifCode &)> isKept) {
  auto tryToReplace = [&](const MotifCode &simpler) {
    if (areSameMotif(simpler, code) || isKept(simpler))
      code = simpler;
  };
  for (size_t part = code.size(); --part > 0;) {
    MotifCode simpler = code;
    simpler.erase(simpler.begin() + ptrdiff_t(part));
    tryToReplace(simpler);
  }
  for (size_t index = code.size(); index-- > 0;) {
    for (size_t position = code[index].size(); --position > 0;) {
      MotifCode simpler = code;
      simpler[index][position] = '0';
      tryToReplace(simpler);
    }
    code[index].erase(code[index].find_last_not_of('0') + 1);
  }
  return code;
}

std::vector<Parameter> motifParameters() {
  std::vector<Parameter> parameters;
  for (StringRef name : kParameterNames)
    parameters.push_back({.name = name,
                          .help = "a number that `slotbench search` prints",
                          .max = 999'999'999'999});
  return parameters;
}

Settings settingsOf(const MotifCode &code) {
  Settings settings;
  for (auto [name, digits] : zip(kParameterNames, code))
    settings[name.str()] = std::stoull(digits);
  return settings;
}

MotifCode motifCodeOf(Program &program) {
  MotifCode code;
  for (const Parameter &parameter : motifParameters())
    if (uint64_t number = program.get(parameter); number != 0 || code.empty())
      code.push_back(std::to_string(number));
  return code == MotifCode{"0"} ? drawMotif(program.random) : code;
}

} // namespace slotbench::gen
