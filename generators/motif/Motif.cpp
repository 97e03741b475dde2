// Draws a motif, and puts one in words.

#include "generators/motif/Motif.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace slotbench::gen {

using Copy = Motif::Copy;
using Layout = Motif::Layout;
using Place = Motif::Place;
using Variable = Motif::Variable;

static Place drawPlace(const Motif &motif, Random &random) {
  return random.oneIn(2) ? random.below(motif.roleCount)
                         : Motif::kTop + random.below(3);
}

static void drawJumps(Motif &motif, Random &random) {
  if (motif.layout == Layout::RegionNest)
    return;
  // Without these, only the chain of role 0 could be reached.
  if (motif.layout == Layout::Interleaved)
    for (Place role = 1; role < motif.roleCount; ++role)
      motif.jumps.push_back(
          {Place(random.below(role)), role, Copy::This, random.oneIn(2)});
  for (uint64_t count = random.below(3) + motif.jumps.empty(); count > 0;
       --count)
    motif.jumps.push_back({Place(random.below(motif.roleCount)),
                           drawPlace(motif, random), Copy(random.below(5)),
                           random.oneIn(2)});
}

static void drawAccesses(Motif &motif, Random &random) {
  // A motif has few kinds of variable, so that its accesses meet.
  SmallVector<Variable::Kind> kinds = {random.oneIn(3) ? Variable::Struct
                                                       : Variable::Int};
  for (Variable::Kind kind : {Variable::OtherInt, Variable::Pointer})
    if (random.oneIn(3))
      kinds.push_back(kind);
  auto drawVariable = [&] {
    return Variable{random.pick(kinds),
                    random.oneIn(3) ? Copy(random.below(5)) : Copy::This};
  };
  for (uint64_t index = 0, count = 2 + random.below(5); index < count; ++index)
    motif.accesses.push_back(
        {Motif::Access::Kind(index < 2 ? index : random.below(3)),
         drawPlace(motif, random), drawVariable(), drawVariable(),
         unsigned(random.below(4))});
}

Motif drawMotif(uint64_t seed, uint64_t omitted) {
  Random random(seed);
  Motif motif;
  motif.layout =
      random.oneIn(4) ? Layout::Interleaved : Layout(random.below(4));
  motif.roleCount = motif.layout == Layout::Sequence      ? 1 + random.below(3)
                    : motif.layout == Layout::Interleaved ? 2 + random.oneIn(3)
                                                          : 2;
  motif.nestKind = random.pick(kSequentialKinds);
  for (Place role = 0; role < Motif::kMaxRoles; ++role)
    motif.runsDown[role] = role != 0 && random.oneIn(2);
  drawJumps(motif, random);
  drawAccesses(motif, random);
  for (const Motif::Access &access : motif.accesses) {
    if (!random.oneIn(6))
      continue;
    motif.wrappers.push_back({access.place});
    if (random.oneIn(2))
      motif.wrappers.back().region = random.pick(kSequentialKinds);
  }

  auto omit = [&](auto &parts) {
    for (auto part = parts.begin(); part != parts.end(); omitted >>= 1)
      part = omitted & 1 ? parts.erase(part) : part + 1;
  };
  omit(motif.jumps);
  omit(motif.accesses);
  omit(motif.wrappers);
  return motif;
}

static StringRef nameOf(Copy copy) {
  constexpr StringLiteral names[] = {"i", "i+1", "i-1", "0", "n-1-i"};
  return names[size_t(copy)];
}

static StringRef nameOf(RegionKind kind) {
  constexpr StringLiteral names[] = {"scf.for", "scf.if", "scf.while",
                                     "scf.index_switch", "scf.execute_region"};
  return names[size_t(kind)];
}

static std::string nameOf(Place place, Copy copy = Copy::This) {
  constexpr StringLiteral names[] = {"A", "B", "C", "Top", "Bottom", "Exit"};
  if (place >= Motif::kMaxRoles)
    return names[place].str();
  return formatv("{0}[{1}]", names[place], nameOf(copy));
}

static std::string nameOf(Variable variable) {
  constexpr StringLiteral names[] = {"x", "y", "pointer", "struct"};
  return formatv("{0}[{1}]", names[variable.kind], nameOf(variable.copy));
}

static std::string describeLayout(const Motif &motif) {
  std::string text = "blocks:";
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

static std::string describe(const Motif::Access &access) {
  std::string target = nameOf(access.target);
  if (access.kind == Motif::Access::Load)
    return "load " + target;
  if (access.target.kind == Variable::Pointer)
    return target + " = &" + nameOf(access.source);
  if (access.kind == Motif::Access::Store ||
      access.source.kind == Variable::Pointer)
    return "store " + target;
  return target + " = " + nameOf(access.source);
}

std::vector<std::string> describe(const Motif &motif) {
  std::vector<std::string> lines = {describeLayout(motif)};
  for (const Motif::Jump &jump : motif.jumps)
    lines.push_back(formatv("{0} may branch to {1}, as {2} successor",
                            nameOf(jump.from), nameOf(jump.to, jump.copy),
                            jump.comesFirst ? "an earlier" : "a later"));
  for (const Motif::Access &access : motif.accesses)
    lines.push_back(nameOf(access.place) + ": " + describe(access));
  for (const Motif::Wrapper &wrapper : motif.wrappers)
    lines.push_back(formatv("{0} has its accesses {1}", nameOf(wrapper.place),
                            wrapper.region
                                ? "in an " + nameOf(*wrapper.region).str()
                                : "under a branch"));
  return lines;
}

} // namespace slotbench::gen
