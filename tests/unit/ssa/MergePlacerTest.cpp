// Holds the integer algorithms against their definitions, computed by brute
// force on random graphs, with irreducible loops and unreachable nodes.

#include "src/ssa/MergePlacer.h"

#include <gtest/gtest.h>

using namespace slotbench::ssa;

namespace {

using NodeSet = std::vector<bool>;

struct RandomGraph {
  FlowGraph graph;
  SpanTree spans;
  std::mt19937 random;

  /// Mostly short forward edges, so that dominator trees are deep.
  explicit RandomGraph(unsigned seed) : random(seed) {
    uint32_t size = 2 + random() % 40, reach = 2 + random() % 8;
    for (uint32_t node = 0; node < size; ++node)
      graph.addNode();
    for (Node from = 0; from < size; ++from) {
      for (unsigned edges = 1 + random() % 2; edges > 0; --edges) {
        Node to = random() % 6 ? from + 1 + random() % reach : random() % size;
        if (to > 0 && to < size)
          graph.addEdge(from, to);
      }
    }
    graph.finish();
    spans.compute(graph);
  }

  bool isReachable(Node node) const { return spans.positionOf(node) != kNone; }
  Node dominatorOf(Node node) const {
    return spans.nodeAt(spans.dominatorOf(spans.positionOf(node)));
  }

  /// The nodes that a path of at least one edge from `start` enters, if it may
  /// not leave a node in `walls`.
  NodeSet enteredFrom(Node start, const NodeSet &walls) const {
    NodeSet entered(graph.size());
    std::vector<Node> worklist = {start};
    while (!worklist.empty()) {
      Node node = worklist.back();
      worklist.pop_back();
      for (FlowGraph::Successor edge : graph.successorsOf(node)) {
        if (!entered[edge.node] && !walls[edge.node])
          worklist.push_back(edge.node);
        entered[edge.node] = true;
      }
    }
    return entered;
  }

  NodeSet only(Node node) const {
    NodeSet set(graph.size());
    set[node] = true;
    return set;
  }

  bool strictlyDominates(Node above, Node below) const {
    return above != below &&
           (above == 0 || !enteredFrom(0, only(above))[below]);
  }

  /// Does `from` reach `to` without passing the immediate dominator of `to`?
  bool callsForMerge(Node from, Node to) const {
    Node dominator = dominatorOf(to);
    return to != 0 && from != dominator &&
           enteredFrom(from, only(dominator))[to];
  }
};

/// One slot with random writes and reads, placed.
struct RandomSlot {
  std::vector<MergePlacer::Write> writes;
  std::vector<MergePlacer::Read> reads;
  NodeSet writers;
  MergeTable table;

  RandomSlot(RandomGraph &flow, MergePlacer &placer, bool withKills)
      : writers(flow.graph.size()) {
    for (Position position = 0; position < flow.spans.size(); ++position) {
      Node node = flow.spans.nodeAt(position);
      if (position == 0 || flow.random() % 6 == 0) {
        bool kills = withKills && flow.random() % 3 == 0;
        writes.push_back({position, kills ? Definition::undefined()
                                          : Definition::write(node)});
        writers[node] = true;
      }
      if (position > 0 && flow.random() % 5 == 0)
        reads.push_back({position, Definition::undefined()});
    }
    placer.place(writes, reads, table);
  }

  /// Runs along a random path, and checks each read against the last write.
  void execute(RandomGraph &flow) const {
    std::vector<uint32_t> merged(table.merges.size(), kNone);
    auto evaluate = [&](Definition value) {
      if (value.isUndefined())
        return kNone;
      return value.isMerge() ? merged[value.index()] : value.index();
    };
    uint32_t held = kNone;
    Node node = 0;
    for (int step = 0; step < 100; ++step) {
      for (const MergePlacer::Read &read : reads)
        if (flow.spans.nodeAt(read.position) == node && held != kNone) {
          ASSERT_EQ(evaluate(read.value), held);
        }
      for (const MergePlacer::Write &write : writes)
        if (flow.spans.nodeAt(write.position) == node)
          held = evaluate(write.value);
      auto edges = flow.graph.successorsOf(node);
      if (edges.empty())
        return;
      FlowGraph::Successor edge = edges[flow.random() % edges.size()];
      for (auto [index, merge] : llvm::enumerate(table.merges))
        if (merge.node == edge.node)
          merged[index] = evaluate(
              table.operands[merge.firstOperand + edge.predecessorIndex]);
      node = edge.node;
    }
  }
};

constexpr unsigned kGraphs = 1500;

TEST(SpanTree, TheImmediateDominatorIsTheNearestStrictDominator) {
  for (unsigned seed = 0; seed < kGraphs; ++seed) {
    RandomGraph flow(seed);
    NodeSet reachable = flow.enteredFrom(0, NodeSet(flow.graph.size()));
    for (Node node = 1; node < flow.graph.size(); ++node) {
      ASSERT_EQ(flow.isReachable(node), reachable[node]) << "seed " << seed;
      if (!reachable[node])
        continue;
      Node nearest = 0;
      for (Node other = 1; other < flow.graph.size(); ++other)
        if (reachable[other] && flow.strictlyDominates(other, node) &&
            flow.strictlyDominates(nearest, other))
          nearest = other;
      ASSERT_EQ(flow.dominatorOf(node), nearest) << "seed " << seed;
    }
  }
}

TEST(SpanTree, ASpanHoldsEveryNodeThatCallsForAMergeThere) {
  for (unsigned seed = 0; seed < kGraphs; ++seed) {
    RandomGraph flow(seed);
    for (Position to = 1; to < flow.spans.size(); ++to) {
      for (Position from = 0; from < flow.spans.size(); ++from) {
        bool isInSpan = flow.spans.dominatorOf(to) < from &&
                        from < flow.spans.spanEndOf(to);
        ASSERT_TRUE(isInSpan || !flow.callsForMerge(flow.spans.nodeAt(from),
                                                    flow.spans.nodeAt(to)))
            << "seed " << seed;
      }
    }
  }
}

TEST(SpanTree, TheSpanOfALoopHeaderLeavesOutWhatFollowsTheLoop) {
  // Plain reverse postorder would put the exit, 3, before the body, 2.
  FlowGraph graph;
  for (int node = 0; node < 4; ++node)
    graph.addNode();
  for (auto [from, to] : {std::pair(0, 1), {1, 2}, {1, 3}, {2, 1}})
    graph.addEdge(from, to);
  graph.finish();
  SpanTree spans;
  spans.compute(graph);
  EXPECT_EQ(spans.spanEndOf(spans.positionOf(1)), spans.positionOf(3));
}

/// The parameter says whether the frontier bounds the search.
using EitherSearch = testing::TestWithParam<bool>;
INSTANTIATE_TEST_SUITE_P(MergePlacer, EitherSearch, testing::Bool());

TEST_P(EitherSearch, ItPlacesExactlyTheLiveMergesOfTheIteratedFrontier) {
  for (unsigned seed = 0; seed < kGraphs; ++seed) {
    RandomGraph flow(seed);
    MergePlacer placer(flow.graph, flow.spans);
    if (GetParam())
      placer.alwaysUseFrontiers();
    RandomSlot slot(flow, placer, /*withKills=*/false);

    NodeSet expected(flow.graph.size()), placed(flow.graph.size());
    for (Position position = 1; position < flow.spans.size(); ++position) {
      Node node = flow.spans.nodeAt(position);
      NodeSet exposed = flow.enteredFrom(node, slot.writers);
      bool isLive = llvm::any_of(slot.reads, [&](MergePlacer::Read read) {
        return read.position == position ||
               (!slot.writers[node] &&
                exposed[flow.spans.nodeAt(read.position)]);
      });
      expected[node] =
          isLive && llvm::any_of(slot.writes, [&](MergePlacer::Write write) {
            return flow.callsForMerge(flow.spans.nodeAt(write.position), node);
          });
    }
    for (const MergeTable::Merge &merge : slot.table.merges)
      placed[merge.node] = true;
    ASSERT_EQ(placed, expected) << "seed " << seed;
  }
}

TEST_P(EitherSearch, EveryReadSeesTheLastWriteOnAnyPath) {
  for (unsigned seed = 0; seed < kGraphs; ++seed) {
    SCOPED_TRACE(seed);
    RandomGraph flow(seed);
    MergePlacer placer(flow.graph, flow.spans);
    if (GetParam())
      placer.alwaysUseFrontiers();
    for (bool withKills : {false, true, true}) {
      RandomSlot slot(flow, placer, withKills);
      for (int path = 0; path < 8; ++path)
        ASSERT_NO_FATAL_FAILURE(slot.execute(flow));
    }
  }
}

TEST(MergePlacer, AMillionNestedLoopsNeedNoDeepStack) {
  constexpr Node depth = 1'000'000;
  FlowGraph graph;
  for (Node node = 0; node <= 2 * depth; ++node)
    graph.addNode();
  for (Node node = 0; node < 2 * depth; ++node)
    graph.addEdge(node, node + 1);
  for (Node header = 1; header <= depth; ++header)
    graph.addEdge(2 * depth + 1 - header, header);
  graph.finish();
  SpanTree spans;
  spans.compute(graph);

  MergePlacer::Read read = {depth, Definition::undefined()};
  MergeTable table;
  MergePlacer(graph, spans)
      .place({{0, Definition::write(0)}, {depth, Definition::write(1)}}, read,
             table);
  EXPECT_EQ(table.merges.size(), depth);
}

} // namespace
