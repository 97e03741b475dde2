// Numbers the dominator tree, indexes the edges of the flow graph that are not
// in it, and searches them for dominance frontiers in steps that can be
// interrupted.

#include "src/ssa/Frontiers.h"

#include "llvm/ADT/Sequence.h"

using namespace slotbench::ssa;

void Frontiers::compute(const FlowGraph &graph, const SpanTree &spans) {
  marks.clear();
  nodes.assign(spans.size(), {0, 1, 0, kNone});
  for (Position position = spans.size() - 1; position > 0; --position)
    nodes[spans.dominatorOf(position)].size += nodes[position].size;
  // Nodes are visited in an order in which a dominator comes before its
  // children, so each child can take the next free range of its dominator's
  // preorder numbers.
  llvm::SmallVector<uint32_t> nextFree(spans.size(), 1);
  for (Position position = 1; position < spans.size(); ++position) {
    Position dominator = spans.dominatorOf(position);
    TreeNode &node = nodes[position];
    node.depth = nodes[dominator].depth + 1;
    node.preorder = nextFree[dominator];
    nextFree[dominator] += node.size;
    nextFree[position] = node.preorder + 1;
  }
  addEdges(graph, spans);
}

void Frontiers::addEdges(const FlowGraph &graph, const SpanTree &spans) {
  llvm::SmallVector<Position> inPreorder(spans.size());
  for (auto [position, node] : llvm::enumerate(nodes))
    inPreorder[node.preorder] = position;

  // The preorder numbers of the current source's dominators, indexed by depth.
  llvm::SmallVector<uint32_t> path;
  // For each target, the preorder number of the source of the last edge to it.
  llvm::SmallVector<uint32_t> lastSources(spans.size(), 0);
  llvm::SmallVector<uint32_t> keys;
  firstEdges.clear();
  targets.clear();
  for (Position source : inPreorder) {
    const TreeNode &node = nodes[source];
    path.resize(node.depth);
    path.push_back(node.preorder);
    firstEdges.push_back(targets.size());
    for (FlowGraph::Successor edge : graph.successorsOf(spans.nodeAt(source))) {
      Position target = spans.positionOf(edge.node);
      Position dominator = spans.dominatorOf(target);
      if (dominator == source)
        continue;
      uint32_t lastSource = std::exchange(lastSources[target], node.preorder);
      uint32_t commonDepth =
          llvm::upper_bound(path, lastSource) - path.begin() - 1;
      keys.push_back(std::max(nodes[dominator].depth, commonDepth));
      targets.push_back(target);
    }
  }
  firstEdges.push_back(targets.size());

  minima.assign(keys.size(), 0);
  minima.append(keys);
  for (size_t range = keys.size(); range-- > 1;)
    minima[range] = std::min(minima[2 * range], minima[2 * range + 1]);
}

void Frontiers::clearMarks() {
  for (const Mark &mark : marks)
    nodes[mark.position].mark = kNone;
  marks.clear();
  unsearched.clear();
  searches.clear();
}

void Frontiers::addWrite(Position position, uint32_t write,
                         bool callsForMerges) {
  nodes[position].mark = marks.size();
  marks.push_back({position, write, false});
  if (callsForMerges)
    unsearched.push_back(position);
}

/// Queues the search for the frontier of `position`, by splitting the edges of
/// its subtree into ranges that are nodes of `minima`.
void Frontiers::searchFrontierOf(Position position) {
  const TreeNode &node = nodes[position];
  uint32_t low = targets.size() + firstEdges[node.preorder];
  uint32_t high = targets.size() + firstEdges[node.preorder + node.size];
  for (; low < high; low /= 2, high /= 2) {
    if (low % 2 == 1)
      searches.push_back({low++, node.depth});
    if (high % 2 == 1)
      searches.push_back({--high, node.depth});
  }
}

bool Frontiers::advance(uint64_t steps) {
  for (; steps > 0; --steps) {
    if (searches.empty() && unsearched.empty()) {
      indexMarks();
      return true;
    }
    if (searches.empty()) {
      searchFrontierOf(unsearched.pop_back_val());
      continue;
    }
    auto [range, depth] = searches.pop_back_val();
    if (minima[range] >= depth)
      continue;
    if (range < targets.size()) {
      searches.append({{2 * range, depth}, {2 * range + 1, depth}});
      continue;
    }
    Position target = targets[range - targets.size()];
    if (nodes[target].mark == kNone)
      addWrite(target, kNone, /*callsForMerges=*/false);
    if (!std::exchange(marks[nodes[target].mark].isInFrontier, true))
      unsearched.push_back(target);
  }
  return false;
}

void Frontiers::indexMarks() {
  auto nodeOf = [&](uint32_t mark) -> const TreeNode & {
    return nodes[marks[mark].position];
  };
  auto order = llvm::to_vector(llvm::seq<uint32_t>(marks.size()));
  llvm::sort(order, [&](uint32_t left, uint32_t right) {
    return nodeOf(left).preorder < nodeOf(right).preorder;
  });

  nearest.assign(1, {0, kNone});
  llvm::SmallVector<uint32_t> open;
  auto closeUpTo = [&](uint32_t preorder) {
    while (!open.empty()) {
      uint32_t end = nodeOf(open.back()).preorder + nodeOf(open.back()).size;
      if (end > preorder)
        return;
      open.pop_back();
      nearest.emplace_back(end, open.empty() ? kNone : open.back());
    }
  };
  for (uint32_t mark : order) {
    closeUpTo(nodeOf(mark).preorder);
    nearest.emplace_back(nodeOf(mark).preorder, mark);
    open.push_back(mark);
  }
  closeUpTo(kNone);
}

const Frontiers::Mark *Frontiers::findNearest(Position position) const {
  uint32_t preorder = nodes[position].preorder;
  const auto *next = llvm::partition_point(
      nearest, [&](auto entry) { return entry.first <= preorder; });
  uint32_t mark = std::prev(next)->second;
  return mark == kNone ? nullptr : &marks[mark];
}
