// Places the merges (phis) of a slot. A backward search from the reads makes a
// tentative merge wherever the slot's value may change. A forward pass then
// decides which of those are real. The others have failed, and only pass one
// value on. MergePlacer.h describes the method.
//
// A node's position is its number in the order of LoopOrder.h. Its span is the
// range of positions in which a write may make a merge at the node necessary.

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

MergePlacer::SourceId MergePlacer::getTentative(Position position) {
  SourceId &tentative = tentatives[position];
  if (tentative == kNone) {
    tentative = sources.size();
    sources.push_back({position, Definition::undefined(), 0, kNone});
  }
  return tentative;
}

MergePlacer::SourceId MergePlacer::findMarkAtExit(Position position) {
  const Frontiers::Mark *mark = frontiers.findNearest(position);
  if (!mark)
    return kNone;
  return mark->write != kNone ? mark->write : getTentative(mark->position);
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

  // The climb stops at each arm of a switch, since the arm's span holds the
  // earlier arms. An arm has one predecessor and needs no merge, so the search
  // hops to the switch. It hops only once and then makes a tentative merge, or
  // long chains of such arms would be walked many times.
  if constexpr (MayHop) {
    if (graph.predecessorsOf(spans.nodeAt(stop)).size() == 1) {
      Position branch = spans.dominatorOf(stop);
      if (lastHop.first != branch)
        lastHop = {branch, findAtExit<false>(branch)};
      return lastHop.second;
    }
  }
  return getTentative(stop);
}

MergePlacer::SourceId MergePlacer::findAtEntry(Position position) {
  if (position == 0)
    return kNone;
  Position dominator = spans.dominatorOf(position);
  if (hasFrontier) {
    const Frontiers::Mark *mark = frontiers.findNearest(position);
    return mark && mark->position == position && mark->isInFrontier
               ? getTentative(position)
               : findMarkAtExit(dominator);
  }
  moveGapTo(dominator);
  if (gap.high < spans.spanEndOf(position))
    return getTentative(position);
  return findAtExit(dominator);
}

template <bool HasFrontier>
void MergePlacer::findOperands(SourceId tentative) {
  llvm::ArrayRef<FlowGraph::Predecessor> predecessors =
      graph.predecessorsOf(spans.nodeAt(sources[tentative].position));
  sources[tentative].firstOperand = operands.size();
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
    if (firstUse != kNone && uses[firstUse].user == tentative)
      continue;
    uses.push_back({tentative, firstUse});
    firstUse = uses.size() - 1;
  }
}

/// Passes the value of `origin` on to the tentative merges that it reaches. A
/// tentative merge becomes real if `origin` is deeper in the dominator tree
/// than the merge's immediate dominator. Both of those dominate the predecessor
/// by which the value arrives, so comparing their positions is enough.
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
      *table.merges.append() = {spans.nodeAt(user.position), 0};
      merged.push_back(id);
      pending.emplace_back(user.position, id);
      std::push_heap(pending.begin(), pending.end());
    }
  }
}

/// Decides each tentative merge, and writes the operands of the real ones.
/// Values at later positions spread first, so a write that makes a merge real
/// reaches it before a dominating value could be passed through it.
void MergePlacer::settleTentatives(MergeTable &table) {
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
    size_t count = graph.predecessorsOf(merge.node).size();
    llvm::transform(
        llvm::ArrayRef(operands).slice(sources[id].firstOperand, count),
        table.operands.append(count),
        [&](SourceId operand) { return valueOf(operand); });
  }
}

void MergePlacer::forgetTentatives() {
  for (const Source &source : llvm::drop_begin(sources, writes.size()))
    tentatives[source.position] = kNone;
}

/// Runs the search for the slot's dominance frontier for `steps` more steps,
/// and returns whether it is complete.
bool MergePlacer::advanceFrontierSearch(size_t steps) {
  if (!std::exchange(hasBegunFrontier, true)) {
    frontiers.clearMarks();
    for (auto [index, write] : llvm::enumerate(writes))
      frontiers.addWrite(write.position, index, !write.value.isUndefined());
  }
  return frontiers.advance(prefersFrontiers ? SIZE_MAX : steps);
}

void MergePlacer::findTentatives(llvm::ArrayRef<Read> reads) {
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
    // The search for the frontier first gets about as many steps as this
    // tentative merge will take.
    Node node = spans.nodeAt(sources[id].position);
    if (takesTurns &&
        advanceFrontierSearch(4 * graph.predecessorsOf(node).size())) {
      hasFrontier = true;
      forgetTentatives();
      return findTentatives(reads);
    }
    hasFrontier ? findOperands<true>(id) : findOperands<false>(id);
  }
}

void MergePlacer::countFailures(size_t numMergeOperands) {
  if (spareOperands < 0)
    return;
  if (spareOperands == kUncounted)
    spareOperands = 4 * int64_t(graph.countEdges());
  // Failed tentative merges do no harm while they cost only a few times as much
  // as the real ones.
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
  if (tentatives.size() < spans.size())
    tentatives.resize(spans.size(), kNone);
  findTentatives(reads);
  if (sources.size() > writes.size()) {
    size_t firstOperand = table.operands.size();
    settleTentatives(table);
    forgetTentatives();
    countFailures(table.operands.size() - firstOperand);
  }
  for (auto [read, source] : llvm::zip_equal(reads, readSources))
    read.value = valueOf(source);
}
