// Creates the merges, which join a slot's values as phis do, as block arguments
// and results of region ops. Until a merge exists, the result of a placeholder
// op stands for it. The values that the analysis recorded may be results of
// placeholders or of old region ops, so those ops are replaced last, once every
// new use of them exists.
//
// A node is a block, the part of one between two region ops, or a channel. A
// channel is a set of a region op's control-flow edges that share one list of
// operands, such as a loop's initial values and its yield. Its merges join the
// values that arrive on those edges.

#include "src/fused/MergeWriter.h"
#include "src/fused/Prefetch.h"
#include "src/memory/Branches.h"
#include "src/memory/Regions.h"

using namespace mlir;
using namespace slotbench;
using ssa::Definition;
using ssa::Node;

/// Finds the merges whose values are used. Every merge was placed for some
/// read, but that read's value may have lost its users, as when it was only
/// stored to another promoted slot.
void MergeWriter::findLiveMerges(ArrayRef<Operation *> placeholders) {
  llvm::SmallDenseMap<Value, uint32_t, 8> unused;
  for (auto [merge, placeholder] : llvm::enumerate(placeholders))
    if (placeholder && placeholder->getResult(0).use_empty())
      unused[placeholder->getResult(0)] = merge;
  isLive.assign(placeholders.size(), unused.empty());
  if (unused.empty())
    return;

  SmallVector<uint32_t, 32> worklist;
  auto markLive = [&](uint32_t merge) {
    if (!std::exchange(isLive[merge], true))
      worklist.push_back(merge);
  };
  for (auto [merge, placeholder] : llvm::enumerate(placeholders))
    if (placeholder && !placeholder->getResult(0).use_empty())
      markLive(merge);
  while (!worklist.empty()) {
    uint32_t merge = worklist.pop_back_val();
    Node node = plan.merges.merges[merge].node;
    for (uint32_t index : llvm::seq(body.graph.predecessorsOf(node).size())) {
      Definition operand = getOperand(merge, index);
      if (operand.isMerge()) {
        markLive(operand.index());
      } else if (!operand.isUndefined()) {
        auto copied = unused.find(plan.accesses[operand.index()].getValue());
        if (copied != unused.end())
          markLive(copied->second);
      }
    }
  }
}

/// Groups the used merges by node, with a counting sort. The merges of one node
/// stay in the order of their slots.
void MergeWriter::groupByNode() {
  groups.assign(body.nodes.size(), {});
  for (auto [merge, live] : llvm::zip_equal(plan.merges.merges, isLive))
    groups[merge.node].size += live;

  mergeNodes.clear();
  uint32_t end = 0;
  for (auto [node, group] : llvm::enumerate(groups)) {
    if (group.size == 0)
      continue;
    mergeNodes.push_back(node);
    end += group.size;
    group.first = end;
  }
  grouped.resize_for_overwrite(end);
  for (uint32_t merge : llvm::reverse(llvm::seq(isLive.size())))
    if (isLive[merge])
      grouped[--groups[plan.merges.merges[merge].node].first] = merge;
}

Value MergeWriter::getUndefined(const Slot &slot) {
  return slot.isPiece ? accesses.getUndefined(*slot.candidate, slot.type)
                      : accesses.getUndefined(slot.allocator, slot.type);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Value
MergeWriter::getOperandValue(uint32_t merge, uint32_t index) {
  Definition operand = getOperand(merge, index);
  if (operand.isMerge())
    return values[operand.index()];
  // A write has no value if it copied undefined memory.
  Value value =
      operand.isWrite() ? plan.accesses[operand.index()].getValue() : Value();
  return value ? value : getUndefined(slotOf(merge));
}

Value MergeWriter::addArgument(Block *block, uint32_t merge) {
  const Slot &slot = slotOf(merge);
  BlockArgument argument =
      editor.addArgument(block, slot.type, slot.allocator->getLoc());
  ++numArguments;
  if (slot.isPiece ? slot.candidate->isForeign ||
                         !plan.pieceOf(slot).descriptions.empty()
                   : slot.lastDeclaration != ssa::kNone)
    toAnnounce.emplace_back(argument, plan.mergeSlots[merge]);
  return argument;
}

/// Makes each merge of `channel` arrive where the channel's edges lead: as a
/// new argument of a region's entry block, or as a new result of `op`. The
/// analysis also placed merges at those targets. Such a merge has only the
/// channel to take its value from, so it is that same argument or result.
void MergeWriter::feedTargets(Node channel, Operation *op) {
  ArrayRef<uint32_t> merges = mergesAt(channel);
  for (ssa::FlowGraph::Successor edge : body.graph.successorsOf(channel)) {
    const FlatNode &target = body.nodes[edge.node];
    uint32_t result = op->getNumResults() - merges.size();
    for (uint32_t merge : merges)
      values[merge] = target.role == NodeRole::Results
                          ? op->getResult(result++)
                          : addArgument(target.block, merge);
    for (uint32_t merge : mergesAt(edge.node))
      values[merge] = getOperandValue(merge, edge.predecessorIndex);
  }
}

void MergeWriter::rebuild(RegionOp &regionOp) {
  auto channels = llvm::seq(regionOp.firstChannel,
                            regionOp.firstChannel + regionOp.numChannels);
  SmallVector<ChannelSlots, 2> batches;
  for (Node channel : channels) {
    ChannelSlots &slots = batches.emplace_back();
    bool isFromOp = body.graph.predecessorsOf(channel).front().carriesValues;
    for (uint32_t merge : mergesAt(channel)) {
      slots.types.push_back(slotOf(merge).type);
      if (isFromOp)
        slots.initialValues.push_back(getOperandValue(merge, 0));
    }
  }
  Operation *wider = widenRegionOp(regionOp.op, batches, editor.builder);
  rebuilt.emplace_back(std::exchange(regionOp.op, wider), wider);
  for (Node channel : channels)
    feedTargets(channel, wider);
}

void MergeWriter::writeTerminator(Node node) {
  ArrayRef<ssa::FlowGraph::Successor> edges = body.graph.successorsOf(node);
  operands.clear();
  counts.clear();
  for (ssa::FlowGraph::Successor edge : edges) {
    ArrayRef<uint32_t> merges = mergesAt(edge.node);
    operands.resize_for_overwrite(operands.size() + merges.size());
    Value *operand = operands.end() - merges.size();
    for (uint32_t merge : merges)
      *operand++ = getOperandValue(merge, edge.predecessorIndex);
    counts.push_back(merges.size());
  }
  Operation *terminator = body.getTerminator(node);
  if (body.nodes[edges.front().node].role == NodeRole::Channel)
    appendOperands(terminator, operands);
  else
    appendSuccessorOperands(dialects, terminator, operands, counts);
  editor.notifyModified(terminator);
}

/// Gives every live merge its value, and marks the nodes whose terminators must
/// pass one.
void MergeWriter::createValues() {
  SmallVector<std::pair<ssa::Position, uint32_t>> regionOps;
  auto fetch = [&](size_t index) {
    prefetchBlock(body.nodes[mergeNodes[index]].block);
  };
  forEachPrefetched(mergeNodes.size(), fetch, [&](size_t index) {
    Node node = mergeNodes[index];
    const FlatNode &flat = body.nodes[node];
    auto predecessors = body.graph.predecessorsOf(node);
    if (flat.role == NodeRole::Channel) {
      regionOps.emplace_back(body.spans.positionOf(predecessors.front().node),
                             uint32_t(flat.owner));
      predecessors = predecessors.drop_front();
    } else if (body.nodes[predecessors.front().node].role ==
               NodeRole::Channel) {
      return;
    } else {
      for (uint32_t merge : mergesAt(node))
        values[merge] = addArgument(flat.block, merge);
    }
    for (ssa::FlowGraph::Predecessor predecessor : predecessors)
      groups[predecessor.node].needsOperands = true;
  });

  // Region ops are rebuilt in dominance order, so that the values that an op
  // starts from exist by the time it is built.
  llvm::sort(regionOps);
  regionOps.erase(llvm::unique(regionOps), regionOps.end());
  for (auto [position, index] : regionOps)
    rebuild(body.regionOps[index]);
}

/// Appends the merges' operands to the terminators. It goes in the order of the
/// nodes, which is about their order in memory.
void MergeWriter::writeTerminators() {
  sources.clear();
  for (auto [node, group] : llvm::enumerate(groups))
    if (group.needsOperands)
      sources.push_back(node);
  // The address of a terminator can be read only once its block is in the
  // cache, so it is fetched half as far ahead as the block.
  auto fetch = [&](size_t index) {
    prefetchBlock(body.nodes[sources[index]].block);
    if (Block *block = body.nodes[sources[index - kPrefetchDistance / 2]].block)
      prefetchAccess(&getOp(std::prev(block->end())));
  };
  forEachPrefetched(sources.size(), fetch,
                    [&](size_t index) { writeTerminator(sources[index]); });
}

uint64_t MergeWriter::write(ArrayRef<Operation *> placeholders) {
  toAnnounce.clear();
  numArguments = 0;
  rebuilt.clear();
  values.assign(placeholders.size(), Value());
  findLiveMerges(placeholders);
  groupByNode();
  createValues();
  writeTerminators();

  forEachPrefetched(
      placeholders.size(),
      [&](size_t merge) { prefetchAccess(placeholders[merge]); },
      [&](size_t merge) {
        if (placeholders[merge] && values[merge])
          editor.replace(placeholders[merge], values[merge]);
        else if (placeholders[merge])
          editor.erase(placeholders[merge]);
      });
  for (auto [old, wider] : rebuilt)
    retireRegionOp(old, wider, editor.builder);
  return numArguments;
}
