// Decodes a motif, and describes it in words. A motif is a small pattern of IR
// that is repeated to make a program. Its code is a list of decimal numbers,
// each digit of which makes one choice (see Motif.h).

#include "generators/motif/Motif.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace slotbench::gen {

using Access = Motif::Access;
using Copy = Motif::Copy;
using Layout = Motif::Layout;
using Operand = Motif::Operand;
using Place = Motif::Place;
using VariableType = Motif::VariableType;

namespace {

/// Makes one choice for each digit of a number, from left to right.
class DigitReader {
public:
  explicit DigitReader(StringRef digits) : digits(digits) {}

  unsigned below(unsigned bound) {
    unsigned digit = digits.empty() ? 0 : digits.front() - '0';
    digits = digits.substr(1);
    return digit % bound;
  }
  /// Picks one of `choices` by the next digit. List a choice several times to
  /// make it more likely in a random code.
  template <typename T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

private:
  StringRef digits;
};

} // namespace

static Place readPlace(DigitReader &digits, const Motif &motif) {
  Place place = digits.below(motif.roleCount + Motif::kSharedPlaces);
  return place < motif.roleCount ? place
                                 : Motif::kTop + place - motif.roleCount;
}

static Copy readCopy(DigitReader &digits) {
  using enum Copy;
  return digits.pick(
      {This, This, This, This, Next, Next, Previous, First, Mirrored, Half});
}

static RegionKind readRegionKind(DigitReader &digits) {
  return kSequentialKinds[digits.below(std::size(kSequentialKinds))];
}

static Operand readOperand(DigitReader &digits, const Motif &motif) {
  using enum Operand::Addressing;

  Operand operand = {
      digits.below(Motif::kVariables), readCopy(digits),
      digits.pick({Direct, Direct, Direct, Direct, Direct, Direct, Indirect,
                   Indirect, Selected, Indexed})};
  bool isPointer = motif.types[operand.variable] == VariableType::Pointer;
  if (operand.addressing == (isPointer ? Indexed : Indirect))
    operand.addressing = Direct;
  return operand;
}

/// Reads an access of the given kind. If the types of its operands do not suit
/// that kind, it gets a similar one: a store to a pointer becomes
/// `StoreAddress`, for example.
static Access readAccess(Access::Kind kind, DigitReader &digits,
                         const Motif &motif) {
  Access access = {kind, readPlace(digits, motif), readOperand(digits, motif),
                   readOperand(digits, motif), digits.below(4)};
  std::optional<VariableType> target = motif.typeOf(access.target),
                              source = motif.typeOf(access.source);
  if (kind == Access::Assign && target && source) {
    if (target == VariableType::Struct && source == VariableType::Struct)
      access.kind = Access::CopyBytes;
    if ((target == VariableType::Pointer) != (source == VariableType::Pointer))
      access.kind = Access::Store;
  }
  if (access.kind == Access::Store && target == VariableType::Pointer)
    access.kind = Access::StoreAddress;
  return access;
}

static void readPart(DigitReader digits, Motif &motif) {
  unsigned kind = digits.below(10);
  if (kind <= 6) {
    auto accessKind = kind <= 2   ? Access::Load
                      : kind <= 4 ? Access::Store
                                  : Access::Assign;
    motif.accesses.push_back(readAccess(accessKind, digits, motif));
  } else if (kind == 9) {
    motif.wrappers.push_back({readPlace(digits, motif)});
    if (digits.below(2))
      motif.wrappers.back().region = readRegionKind(digits);
  } else if (motif.layout != Layout::RegionNest) {
    motif.jumps.push_back({readPlace(digits, motif), readPlace(digits, motif),
                           readCopy(digits), digits.below(2) == 1});
  }
}

Motif::Motif(const MotifCode &code) {
  using enum Layout;
  using enum VariableType;
  DigitReader digits(code.front());
  layout = digits.pick({Sequence, Sequence, Sequence, Nest, Nest, RegionNest,
                        Interleaved, Interleaved, Interleaved, Interleaved});
  for (VariableType &type : types)
    type = digits.pick({Int, Int, Int, Pointer, Struct});
  roleCount = layout == Sequence      ? 1 + digits.below(3)
              : layout == Interleaved ? digits.pick<unsigned>({2, 2, 3})
                                      : 2;
  nestKind = readRegionKind(digits);
  // In the layout `Interleaved`, the blocks of each role (A, B or C) form a
  // chain, and the entry leads only to the chain of A. Each other chain needs a
  // jump into it to be reachable.
  for (Place role = 1; layout == Interleaved && role < roleCount; ++role) {
    runsDown[role] = digits.below(2);
    jumps.push_back(
        {digits.below(role), role, Copy::This, digits.below(2) == 1});
  }
  for (const std::string &part : drop_begin(code))
    readPart(DigitReader(part), *this);
}

std::optional<VariableType> Motif::typeOf(const Operand &operand) const {
  if (operand.addressing == Operand::Indirect)
    return std::nullopt;
  return types[operand.variable];
}

static StringRef nameOf(Copy copy) {
  constexpr StringLiteral names[] = {"i", "i+1", "i-1", "0", "n-1-i", "i/2"};
  return names[size_t(copy)];
}

static StringRef nameOf(RegionKind kind) {
  constexpr StringLiteral names[] = {"scf.for", "scf.if", "scf.while",
                                     "scf.index_switch", "scf.execute_region"};
  return names[std::to_underlying(kind)];
}

static std::string nameOf(Place place, Copy copy = Copy::This) {
  constexpr StringLiteral names[] = {"A",      "B",     "C",   "Top",
                                     "Bottom", "Entry", "Exit"};
  if (place >= Motif::kMaxRoles)
    return names[place].str();
  return formatv("{0}[{1}]", names[place], nameOf(copy));
}

static std::string describeLayout(const Motif &motif) {
  std::string text = "blocks: Entry ->";
  if (motif.layout == Layout::Sequence) {
    for (Place role = 0; role < motif.roleCount; ++role)
      text += " " + nameOf(role) + " ->";
    return text + " A[i+1] ... Top -> Exit";
  }
  if (motif.layout == Layout::Interleaved) {
    for (Place role = 0; role < motif.roleCount; ++role) {
      bool isDown = motif.runsDown[role];
      text += formatv("{0} {1} -> {2} ... {3} -> Exit", role ? ";" : "",
                      nameOf(role),
                      nameOf(role, isDown ? Copy::Previous : Copy::Next),
                      isDown ? "Bottom" : "Top");
    }
    return text;
  }
  text += " A[i] -> A[i+1] ... Top ... B[i] -> B[i-1] ... Bottom -> Exit";
  if (motif.layout == Layout::RegionNest)
    text += ", with an " + nameOf(motif.nestKind).str() + " from A[i] to B[i]";
  return text;
}

/// Ints are called x, y and z, pointers p, q and r, and structs s, t and u.
static std::string describe(const Motif &motif, const Operand &operand) {
  constexpr StringLiteral names[] = {"xyz", "pqr", "stu"};
  constexpr const char *formats[] = {"{0}[{1}]", "*{0}[{1}]",
                                     "*select(&{0}[{1}], &{0}[i])",
                                     "*(&{0}[{1}] + {0}[i])"};
  char name = names[size_t(motif.types[operand.variable])][operand.variable];
  return formatv(formats[operand.addressing], name, nameOf(operand.copy));
}

static std::string describe(const Motif &motif, const Access &access) {
  std::string target = describe(motif, access.target),
              source = describe(motif, access.source);
  if (access.kind == Access::StoreAddress)
    return target + " = &" + source;
  std::string field = formatv(".{0}", access.field);
  if (motif.typeOf(access.target) == VariableType::Struct)
    target += field;
  if (access.kind == Access::CopyBytes)
    return "copy " + source + " to " + target + " and on";
  if (motif.typeOf(access.source) == VariableType::Struct)
    source += field;
  if (access.kind == Access::Assign)
    return target + " = " + source;
  return (access.kind == Access::Load ? "load " : "store ") + target;
}

std::vector<std::string> describe(const Motif &motif) {
  std::vector<std::string> lines = {describeLayout(motif)};
  for (const Motif::Jump &jump : motif.jumps)
    lines.push_back(formatv("{0} may branch to {1}, as {2} successor",
                            nameOf(jump.from), nameOf(jump.to, jump.copy),
                            jump.comesFirst ? "an earlier" : "a later"));
  for (const Access &access : motif.accesses)
    lines.push_back(nameOf(access.place) + ": " + describe(motif, access));
  for (const Motif::Wrapper &wrapper : motif.wrappers)
    lines.push_back(formatv("{0} has its accesses {1}", nameOf(wrapper.place),
                            wrapper.region
                                ? "in an " + nameOf(*wrapper.region).str()
                                : "under a branch"));
  return lines;
}

} // namespace slotbench::gen
