// Places the merges (phis) of one slot at a time, and finds what reaches each
// read. The result is pruned SSA form: exactly the merges in the iterated
// dominance frontier of the writes at which the slot is live. A node is named
// by its position, which is its number in the order of LoopOrder.h.
//
// Frontiers cost slots x depth in a deep nest, and liveness costs slots x
// blocks for long-lived slots, so neither is computed. Instead:
//
//  1. A search runs backwards from the reads, on demand as in Braun et al.
//     (2013). It skips whole stretches of the dominator tree in which the slot
//     cannot change (see SpanTree.h). Where it must stop it makes a *tentative*
//     merge, and goes on from each predecessor.
//  2. Writes flow forwards through the tentative merges, deepest first as in
//     Sreedhar and Gao (1995). One that a write reaches from below its
//     immediate dominator is a real merge. Any other has *failed*, and passes
//     on the one value that reaches it.
//
// The slot is live at each tentative merge, and in code of any usual shape few
// of them fail, so the cost is about that of the operands that the merges need.
//
// Which ones fail depends on the order of the nodes, and no one order suits
// every slot. So once failures have cost several times as much as the graph and
// the merges, the backward search takes turns with a search for the dominance
// frontier (Frontiers.h). If that one ends first, only the nodes of the
// frontier become tentative merges. A slot then costs the lesser of the two
// searches, and the frontier is the same in any order.

#ifndef SLOTBENCH_SSA_MERGEPLACER_H
#define SLOTBENCH_SSA_MERGEPLACER_H

#include "src/ssa/Frontiers.h"

namespace slotbench::ssa {

/// What a slot holds at some point: nothing, a write's value or a merge's.
class Definition {
public:
  Definition() = default;
  static Definition undefined() { return Definition(kNone); }
  /// The caller numbers the writes as it likes.
  static Definition write(uint32_t index) { return Definition(index * 2); }
  static Definition merge(uint32_t index) { return Definition(index * 2 + 1); }

  bool isUndefined() const { return bits == kNone; }
  bool isMerge() const { return bits % 2 == 1 && !isUndefined(); }
  bool isWrite() const { return bits % 2 == 0; }
  uint32_t index() const { return bits / 2; }
  bool operator==(const Definition &) const = default;

private:
  explicit Definition(uint32_t bits) : bits(bits) {}
  uint32_t bits;
};

/// The merges of any number of slots.
struct MergeTable {
  struct Merge {
    Node node;
    /// There is an operand for each predecessor of `node`, in their order.
    uint32_t firstOperand;
  };
  GrowingArray<Merge> merges;
  GrowingArray<Definition> operands;

  /// Drops the merges from `index` on.
  void truncate(uint32_t index) {
    if (index == merges.size())
      return;
    operands.truncate(merges[index].firstOperand);
    merges.truncate(index);
  }
};

class MergePlacer {
public:
  /// The value that the slot has at the end of a node that writes it. An
  /// undefined value ends a search, but never makes a merge necessary.
  struct Write {
    Position position;
    Definition value;
  };
  /// A read of the value with which a node is entered.
  struct Read {
    Position position;
    Definition value;
  };

  MergePlacer(const FlowGraph &graph, const SpanTree &spans)
      : graph(graph), spans(spans) {}

  /// Call it whenever the graph has been refilled.
  void reset() { spareOperands = kUncounted; }

  /// For tests: uses the dominance frontier for every slot, as if many
  /// tentative merges had failed.
  void alwaysUseFrontiers();

  /// Sets the value of each of `reads`, and adds the merges that they need to
  /// `table`. `writes` are in ascending order, at most one to a position.
  void place(llvm::ArrayRef<Write> writes, llvm::MutableArrayRef<Read> reads,
             MergeTable &table);

private:
  /// An index into `sources`, which has the slot's writes and then its
  /// tentative merges. kNone stands for an undefined value.
  using SourceId = uint32_t;
  struct Source {
    Position position;
    Definition value;
    uint32_t firstOperand, firstUse;
  };
  struct Use {
    SourceId user;
    uint32_t next;
  };

  /// The positions from one write of the slot up to its next write. For the
  /// positions before the first write, `write` is kNone.
  struct Gap {
    Position low, high;
    SourceId write;
  };

  static constexpr int64_t kUncounted = INT64_MAX;

  void findTentatives(llvm::ArrayRef<Read> reads);
  bool advanceFrontierSearch(size_t steps);
  void forgetTentatives();
  void countFailures(size_t numMergeOperands);
  SourceId findMarkAtExit(Position position);
  void moveGapTo(Position position);
  SourceId findAtEntry(Position position);
  template <bool MayHop = true>
  SourceId findAtExit(Position position);
  SourceId getTentative(Position position);
  template <bool HasFrontier>
  void findOperands(SourceId tentative);
  void settleTentatives(MergeTable &table);
  void spread(SourceId origin, MergeTable &table);
  Definition valueOf(SourceId source) const {
    return source == kNone ? Definition::undefined() : sources[source].value;
  }

  const FlowGraph &graph;
  const SpanTree &spans;
  Frontiers frontiers;
  /// How many more operands failed tentative merges may have before the search
  /// for frontiers starts to be used. Negative once it is in use.
  int64_t spareOperands = kUncounted;
  /// Whether the search for the frontier of the slot at hand has begun, and
  /// whether it has ended.
  bool hasBegunFrontier = false, hasFrontier = false;
  bool prefersFrontiers = false;
  llvm::ArrayRef<Write> writes;
  /// The gap of the last lookup, kept because the next lookup is usually in it
  /// too.
  Gap gap;
  /// `findAtExit` skips from a node with one predecessor to that predecessor.
  /// This caches the last such predecessor, and what the slot holds at its
  /// exit.
  std::pair<Position, SourceId> lastHop;
  Buffer<Source> sources;
  Buffer<SourceId> operands, readSources, worklist, merged;
  Buffer<Use> uses;
  /// For each position, its tentative merge. All are kNone between calls of
  /// `place`.
  Buffer<SourceId> tentatives;
  /// The merges whose values have yet to flow forwards, as a max-heap by
  /// position.
  Buffer<std::pair<Position, SourceId>> pending;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_MERGEPLACER_H
