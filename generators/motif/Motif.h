// A motif is a small pattern of blocks, regions and accesses. The generator
// `motif` writes as many copies of one as its size says, and `slotbench search`
// looks for motifs on which the cost of a pass grows too fast.
//
// A motif is read from its code, which is a few decimal numbers. Each digit
// makes one choice, and any digits are valid. So the search can draw, mutate
// and shrink a motif by changing digits, and can print it as `--set` options.

#ifndef SLOTBENCH_GENERATORS_MOTIF_MOTIF_H
#define SLOTBENCH_GENERATORS_MOTIF_MOTIF_H

#include "generators/emit/Regions.h"

namespace slotbench::gen {

/// The digits of the layout, and then those of each part: an access, a jump or
/// a wrapper. No number starts with 0. A missing digit counts as 0, which is
/// always the simplest choice.
using MotifCode = std::vector<std::string>;

struct Motif {
  /// How the copies are joined. Each copy has up to three blocks, whose roles
  /// are called A, B and C.
  enum class Layout : uint8_t {
    Sequence,    ///< All the blocks of one copy, and then those of the next.
    Nest,        ///< Block A of each copy, and then block B of each in reverse.
    RegionNest,  ///< The same, with each copy in a region op of the one before.
    Interleaved, ///< The blocks of each role form a chain through all copies.
  };

  /// A block of the motif. A value below `kMaxRoles` is the block A, B or C of
  /// each copy, and any other value is a block that all copies share. A chain
  /// of blocks ends in `kTop` after the last copy, or in `kBottom` before the
  /// first. A shared block has its accesses once for each copy.
  using Place = unsigned;
  static constexpr Place kMaxRoles = 3, kTop = 3, kBottom = 4, kEntry = 5,
                         kExit = 6, kSharedPlaces = 4;

  /// The copy that a part of copy i refers to, out of n: i, i+1, i-1, 0, n-1-i
  /// or i/2.
  enum class Copy : uint8_t { This, Next, Previous, First, Mirrored, Half };

  enum class VariableType : uint8_t { Int, Pointer, Struct };
  /// Each copy has its own slot for each variable.
  static constexpr unsigned kVariables = 3;

  /// The memory that an access reads or writes.
  struct Operand {
    enum Addressing : uint8_t {
      Direct,   ///< The slot itself.
      Indirect, ///< What the slot, which is a pointer, points to.
      Selected, ///< A `select` between the slot and that of copy i.
      Indexed,  ///< The slot, at an offset loaded from that of copy i.
    };
    unsigned variable;
    Copy copy;
    Addressing addressing;
  };

  struct Access {
    enum Kind : uint8_t {
      Load,         ///< Reads `target`.
      Store,        ///< Writes a new constant, zero, to `target`.
      StoreAddress, ///< Writes the address of `source` to `target`.
      Assign,       ///< Loads `source` and stores it to `target`.
      CopyBytes, ///< Copies the struct `source` to `target`, from `field` on.
    };
    Kind kind;
    Place place;
    Operand target, source;
    /// The field that is accessed in a struct.
    unsigned field;

    bool hasSource() const { return kind != Load && kind != Store; }
  };

  /// An extra CFG edge, besides the one that the layout gives to a block. It is
  /// never taken when the program runs.
  struct Jump {
    Place from, to;
    Copy copy;
    /// Whether it goes before the block's other successors.
    bool comesFirst;
  };

  /// Puts all the accesses of a place in a region op, or else under a branch.
  struct Wrapper {
    Place place;
    std::optional<RegionKind> region;
  };

  explicit Motif(const MotifCode &code);

  /// The type of the variable, or nothing for what a pointer points to.
  std::optional<VariableType> typeOf(const Operand &operand) const;

  Layout layout;
  unsigned roleCount;
  RegionKind nestKind;
  /// For `Interleaved`: whether a role's chain goes from copy n-1 to copy 0.
  bool runsDown[kMaxRoles] = {};
  VariableType types[kVariables];

  std::vector<Jump> jumps;
  std::vector<Access> accesses;
  std::vector<Wrapper> wrappers;
};

/// A line for the layout, and one for each jump, access and wrapper.
std::vector<std::string> describe(const Motif &motif);

/// The name of the generator that repeats a motif. It is not listed in
/// Families.def, since it serves the search and is not a benchmark.
inline constexpr llvm::StringLiteral kMotifFamily = "motif";
Family motifs();

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_MOTIF_MOTIF_H
