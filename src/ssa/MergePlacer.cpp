// The backward search for candidates, and the forward pass that settles them.

#include "src/ssa/MergePlacer.h"

#include <algorithm>

using namespace slotbench::ssa;

void MergePlacer::moveGapTo(Position position) {
  if (position >= gap.low && position < gap.high)
    return;
  const Write *next = llvm::partition_point(
      writes, [&](const Write &write) { return write.position <= position; });
  gap.high = next == writes.end() ? kNone : next->position;
  gap.low = next == writes.begin() ? 0 : std::prev(next)->position;
  gap.write = next == writes.begin() ? kNone : next - writes.begin() - 1;
}

MergePlacer::SourceId MergePlacer::getCandidate(Position position) {
  SourceId &candidate = candidates[position];
  if (candidate == kNone) {
    candidate = sources.size();
    sources.push_back({position, Definition::undefined(), 0, kNone});
  }
  return candidate;
}

MergePlacer::SourceId MergePlacer::findMarkAtExit(Position position) {
  const Frontiers::Mark *mark = frontiers.findNearest(position);
  if (!mark)
    return kNone;
  return mark->write != kNone ? mark->write : getCandidate(mark->position);
}

template <bool MayHop>

LLVM_ATTRIBUTE_ALWAYS_INLINE MergePlacer::SourceId
MergePlacer::findAtExit(Position position) {

  moveGapTo(position);
  if (gap.write == kNone)
    return kNone;
  Position stop = spans.climb(position, gap.low, gap.high);
  if (stop == gap.low)
    return gap.write;

  // Each arm of a switch stops the search, since its span holds the earlier
  // arms. It can be no merge, so the search hops to the switch. A second stop
  // does make a candidate, or long chains of them would be walked many times.
  if constexpr (MayHop) {
    if (graph.predecessorsOf(spans.nodeAt(stop)).size() == 1) {
      Position branch = spans.dominatorOf(stop);
      if (lastHop.first != branch)
        lastHop = {branch, findAtExit<false>(branch)};
      return lastHop.second;
    }
  }
  return getCandidate(stop);
}

MergePlacer::SourceId MergePlacer::findAtEntry(Position position) {
  if (position == 0)
    return kNone;
  Position dominator = spans.dominatorOf(position);
  if (hasFrontier) {
    const Frontiers::Mark *mark = frontiers.findNearest(position);
    return mark && mark->position == position && mark->isInFrontier
               ? getCandidate(position)
               : findMarkAtExit(dominator);
  }
  moveGapTo(dominator);
  if (gap.high < spans.spanEndOf(position))
    return getCandidate(position);
  return findAtExit(dominator);
}

template <bool HasFrontier>
void MergePlacer::findOperands(SourceId candidate) {
  llvm::ArrayRef<FlowGraph::Predecessor> predecessors =
      graph.predecessorsOf(spans.nodeAt(sources[candidate].position));
  sources[candidate].firstOperand = operands.size();
  operands.resize_for_overwrite(operands.size() + predecessors.size());
  SourceId *operand = operands.end() - predecessors.size();
  SourceId previous = kNone;
  for (FlowGraph::Predecessor predecessor : predecessors) {
    Position from = spans.positionOf(predecessor.node);
    SourceId source = kNone;
    if (predecessor.carriesValues && from != kNone)
      source = HasFrontier ? findMarkAtExit(from) : findAtExit(from);
    *operand++ = source;
    if (source == std::exchange(previous, source) || source == kNone)
      continue;
    uint32_t &firstUse = sources[source].firstUse;
    if (firstUse != kNone && uses[firstUse].user == candidate)
      continue;
    uses.push_back({candidate, firstUse});
    firstUse = uses.size() - 1;
  }
}

/// Both the origin and a user's immediate dominator dominate the predecessor by
/// which the value arrives, so their positions tell which is the deeper.
void MergePlacer::spread(SourceId origin, MergeTable &table) {
  const Source &from = sources[origin];
  worklist.push_back(origin);
  while (!worklist.empty()) {
    for (uint32_t use = sources[worklist.pop_back_val()].firstUse; use != kNone;
         use = uses[use].next) {
      SourceId id = uses[use].user;
      Source &user = sources[id];
      if (!user.value.isUndefined())
        continue;
      if (from.position <= spans.dominatorOf(user.position)) {
        user.value = from.value;
        worklist.push_back(id);
        continue;
      }
      user.value = Definition::merge(table.merges.size());
      table.merges.push_back({spans.nodeAt(user.position), 0});
      merged.push_back(id);
      pending.emplace_back(user.position, id);
      std::push_heap(pending.begin(), pending.end());
    }
  }
}

/// Later positions go first, so whatever makes a candidate a merge reaches it
/// before a dominating value could be handed through it.
void MergePlacer::settleCandidates(MergeTable &table) {
  merged.clear();
  for (uint32_t writesLeft = writes.size(); writesLeft || !pending.empty();) {
    if (!pending.empty() &&
        (!writesLeft ||
         pending.front().first > writes[writesLeft - 1].position)) {
      std::pop_heap(pending.begin(), pending.end());
      spread(pending.pop_back_val().second, table);
    } else if (!writes[--writesLeft].value.isUndefined()) {
      spread(writesLeft, table);
    }
  }

  for (SourceId id : merged) {
    MergeTable::Merge &merge = table.merges[sources[id].value.index()];
    merge.firstOperand = table.operands.size();
    llvm::append_range(
        table.operands,
        llvm::map_range(llvm::ArrayRef(operands).slice(
                            sources[id].firstOperand,
                            graph.predecessorsOf(merge.node).size()),
                        [&](SourceId operand) { return valueOf(operand); }));
  }
}

void MergePlacer::forgetCandidates() {
  for (const Source &source : llvm::drop_begin(sources, writes.size()))
    candidates[source.position] = kNone;
}

/// Returns whether the frontier is complete.
bool MergePlacer::advanceFrontierSearch(size_t steps) {
  if (!std::exchange(hasBegunFrontier, true)) {
    frontiers.clearMarks();
    for (auto [index, write] : llvm::enumerate(writes))
      frontiers.addWrite(write.position, index, !write.value.isUndefined());
  }
  return frontiers.advance(prefersFrontiers ? SIZE_MAX : steps);
}

void MergePlacer::findCandidates(llvm::ArrayRef<Read> reads) {
  gap = {};
  lastHop = {kNone, kNone};
  sources.clear();
  operands.clear();
  uses.clear();
  readSources.clear();
  for (const Write &write : writes)
    sources.push_back({write.position, write.value, 0, kNone});

  Position previous = kNone;
  for (const Read &read : reads)
    readSources.push_back(std::exchange(previous, read.position) ==
                                  read.position
                              ? readSources.back()
                              : findAtEntry(read.position));
  bool takesTurns = spareOperands < 0 && !hasFrontier;
  for (SourceId id = writes.size(); id < sources.size(); ++id) {
    // The other search first gets as many steps as this candidate will take.
    Node node = spans.nodeAt(sources[id].position);
    if (takesTurns &&
        advanceFrontierSearch(4 * graph.predecessorsOf(node).size())) {
      hasFrontier = true;
      forgetCandidates();
      return findCandidates(reads);
    }
    hasFrontier ? findOperands<true>(id) : findOperands<false>(id);
  }
}

void MergePlacer::countFailures(size_t numMergeOperands) {
  if (spareOperands < 0)
    return;
  if (spareOperands == kUncounted)
    spareOperands = 4 * int64_t(graph.countEdges());
  // Failures that cost no more than the merges themselves do no harm.
  spareOperands += 3 * int64_t(numMergeOperands) - int64_t(operands.size());
  if (spareOperands < 0)
    frontiers.compute(graph, spans);
}

void MergePlacer::alwaysUseFrontiers() {
  prefersFrontiers = true;
  spareOperands = -1;
  frontiers.compute(graph, spans);
}

void MergePlacer::place(llvm::ArrayRef<Write> slotWrites,
                        llvm::MutableArrayRef<Read> reads, MergeTable &table) {
  writes = slotWrites;
  hasFrontier = hasBegunFrontier = false;
  if (candidates.size() < spans.size())
    candidates.resize(spans.size(), kNone);
  findCandidates(reads);
  if (sources.size() > writes.size()) {
    size_t firstOperand = table.operands.size();
    settleCandidates(table);
    forgetCandidates();
    countFailures(table.operands.size() - firstOperand);
  }
  for (auto [read, source] : llvm::zip_equal(reads, readSources))
    read.value = valueOf(source);
}
