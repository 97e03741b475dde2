// Motifs: small random patterns of blocks, regions and accesses. The family
// `motif` repeats one as many times as its size says, and `slotbench search`
// looks for those on which a variant's cost grows too fast.

#ifndef SLOTBENCH_GENERATORS_MOTIF_MOTIF_H
#define SLOTBENCH_GENERATORS_MOTIF_MOTIF_H

#include "generators/emit/Regions.h"

namespace slotbench::gen {

/// Each motif is the family at one seed. It is not one of the table's.
inline constexpr llvm::StringLiteral kMotifFamily = "motif";
inline constexpr Parameter kOmitParameter{
    .name = "omit", .help = "bit i leaves out part i of the motif"};
Family motifs();

struct Motif {
  /// How the copies are joined. Each copy has a block for each role.
  enum class Layout : uint8_t {
    Sequence,    ///< All the blocks of one copy, and then those of the next.
    Nest,        ///< Role 0 of each copy, and then role 1 in reverse.
    RegionNest,  ///< The same, with each copy in a region op of the one before.
    Interleaved, ///< Each role is a chain of its own, through all the copies.
  };

  /// A role below `kMaxRoles`, or a block that all copies share. A chain that
  /// runs upwards ends in `kTop`, and one that runs downwards in `kBottom`. An
  /// access in a shared block is made once for each copy.
  using Place = unsigned;
  static constexpr Place kMaxRoles = 3, kTop = 3, kBottom = 4, kExit = 5;

  /// Which copy a part refers to, as seen from its own.
  enum class Copy : uint8_t { This, Next, Previous, First, Mirrored };

  struct Variable {
    enum Kind : uint8_t { Int, OtherInt, Pointer, Struct, Count };
    Kind kind;
    Copy copy;
  };

  /// A branch that a run never takes, beside the one that the layout gives.
  struct Jump {
    Place from, to;
    Copy copy;
    bool comesFirst;
  };

  struct Access {
    enum Kind : uint8_t { Load, Store, Assign };
    Kind kind;
    Place place;
    /// `source` is what is assigned. A pointer is assigned its address.
    Variable target, source;
    /// Of a struct.
    unsigned field;
  };

  /// Puts all the accesses of a place under a branch, or in a region op.
  struct Wrapper {
    Place place;
    std::optional<RegionKind> region;
  };

  Layout layout;
  unsigned roleCount;
  RegionKind nestKind;
  /// For `Interleaved`: whether each role's chain runs downwards.
  bool runsDown[kMaxRoles];

  // The parts, which can be left out one by one.
  std::vector<Jump> jumps;
  std::vector<Access> accesses;
  std::vector<Wrapper> wrappers;

  size_t countParts() const {
    return jumps.size() + accesses.size() + wrappers.size();
  }
};

/// The motif of `seed`, without the parts whose bits are set in `omitted`.
Motif drawMotif(uint64_t seed, uint64_t omitted);

/// A line for the layout, and one for each part.
std::vector<std::string> describe(const Motif &motif);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_MOTIF_MOTIF_H
