// Places the merges of one slot at a time, and finds what reaches each read.
// The result is pruned SSA form: exactly the merges in the iterated dominance
// frontier of the writes at which the slot is live.
//
// Frontiers cost slots x depth in a deep nest, and liveness costs slots x
// blocks for long-lived slots, so neither is computed. Instead:
//
//  1. A search runs backwards from the reads, on demand as in Braun et al.
//     (2013). It passes over whole stretches of the dominator tree in which the
//     slot cannot change (see SpanTree.h). Where it must stop it makes a
//     *candidate*, and goes on from each predecessor.
//  2. Writes flow forwards through the candidates, deepest first as in Sreedhar
//     and Gao (1995). A candidate that a write reaches from below its immediate
//     dominator is a merge. Any other hands on the one value that reaches it.
//
// Candidates are live, and in code of any usual shape few of them fail, so the
// cost is about that of the operands that the merges need.
//
// Which candidates fail depends on the order of the nodes, and no one order
// suits every slot. Once failures have cost several times as much as the graph
// and the merges, each search therefore runs in turns with a search for the
// frontier (Frontiers.h). If that ends first, only its nodes become candidates.
// A slot then costs the lesser of the two, and the frontier is the same in any
// order.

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
  Buffer<Merge> merges;
  Buffer<Definition> operands;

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
  /// What a node that changes the slot leaves in it. An undefined value ends a
  /// search, but never calls for a merge.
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

  /// Call it whenever the graph has been filled anew.
  void reset() { spareOperands = kUncounted; }

  /// Goes straight to what many failed candidates would lead to. For tests.
  void alwaysUseFrontiers();

  /// Sets the value of each of `reads`, and adds the merges that they need to
  /// `table`. `writes` are in ascending order, at most one to a position.
  void place(llvm::ArrayRef<Write> writes, llvm::MutableArrayRef<Read> reads,
             MergeTable &table);

private:
  /// An index into `sources`: the writes, then the candidates. kNone stands for
  /// an undefined value.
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

  /// The positions from one write up to the next. Before the first, `write` is
  /// kNone.
  struct Gap {
    Position low, high;
    SourceId write;
  };

  static constexpr int64_t kUncounted = INT64_MAX;

  void findCandidates(llvm::ArrayRef<Read> reads);
  bool advanceFrontierSearch(size_t steps);
  void forgetCandidates();
  void countFailures(size_t numMergeOperands);
  SourceId findMarkAtExit(Position position);
  void moveGapTo(Position position);
  SourceId findAtEntry(Position position);
  template <bool MayHop = true>
  SourceId findAtExit(Position position);
  SourceId getCandidate(Position position);
  template <bool HasFrontier>
  void findOperands(SourceId candidate);
  void settleCandidates(MergeTable &table);
  void spread(SourceId origin, MergeTable &table);
  Definition valueOf(SourceId source) const {
    return source == kNone ? Definition::undefined() : sources[source].value;
  }

  const FlowGraph &graph;
  const SpanTree &spans;
  Frontiers frontiers;
  /// How many more operands failed candidates may have before `frontiers` is
  /// computed. It has been if this is negative.
  int64_t spareOperands = kUncounted;
  /// Whether the search for the frontier of the slot at hand has begun, and
  /// whether it has ended.
  bool hasBegunFrontier = false, hasFrontier = false;
  bool prefersFrontiers = false;
  llvm::ArrayRef<Write> writes;
  /// That of the last search, since the next is usually near.
  Gap gap;
  /// A node, and what the slot holds at its exit.
  std::pair<Position, SourceId> lastHop;
  Buffer<Source> sources;
  Buffer<SourceId> operands, readSources, worklist, merged;
  Buffer<Use> uses;
  /// By position, and all kNone between calls.
  Buffer<SourceId> candidates;
  /// A max-heap of the merges whose values have yet to spread.
  Buffer<std::pair<Position, SourceId>> pending;
};

} // namespace slotbench::ssa

#endif // SLOTBENCH_SSA_MERGEPLACER_H
