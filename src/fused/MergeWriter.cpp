// Values that the plan has recorded may be results of placeholders or of region
// ops, so those are replaced only after every new use has been made.

#include "src/fused/MergeWriter.h"
#include "src/memory/Branches.h"
#include "src/memory/Regions.h"

using namespace mlir;
using namespace slotbench;
using ssa::Definition;
using ssa::Node;

/// The placer made only merges that some read needs. One can still be dead if
/// the reads went with their last users, as when they were only stored again.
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

/// A counting sort, which keeps the merges of a node in the order of the slots.
void MergeWriter::groupByNode() {
  groups.assign(body.nodes.size(), {});
  mergeNodes.clear();
  for (auto [merge, live] : llvm::zip_equal(plan.merges.merges, isLive))
    if (live && groups[merge.node].size++ == 0)
      mergeNodes.push_back(merge.node);

  uint32_t end = 0;
  for (Node node : mergeNodes) {
    end += groups[node].size;
    groups[node].first = end;
  }
  grouped.resize_for_overwrite(end);
  for (uint32_t merge : llvm::reverse(llvm::seq(isLive.size())))
    if (isLive[merge])
      grouped[--groups[plan.merges.merges[merge].node].first] = merge;
}

Value MergeWriter::getUndefined(const Slot &slot) {
  return slot.candidate ? accesses.getUndefined(*slot.candidate, slot.type)
                        : accesses.getUndefined(slot.allocator, slot.type);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE Value
MergeWriter::getOperandValue(uint32_t merge, uint32_t index) {
  Definition operand = getOperand(merge, index);
  if (operand.isMerge())
    return values[operand.index()];
  // A write has no value if it copies an undefined one.
  Value value =
      operand.isWrite() ? plan.accesses[operand.index()].getValue() : Value();
  return value ? value : getUndefined(slotOf(merge));
}

Value MergeWriter::addArgument(Block *block, uint32_t merge) {
  const Slot &slot = slotOf(merge);
  BlockArgument argument =
      editor.addArgument(block, slot.type, slot.allocator->getLoc());
  ++numArguments;
  if (slot.candidate ? slot.candidate->isForeign ||
                           !plan.pieceOf(slot).descriptions.empty()
                     : slot.lastDeclaration != ssa::kNone)
    toAnnounce.emplace_back(argument, plan.mergeSlots[merge]);
  return argument;
}

/// Every target receives all that is on its channel. Where a target has a merge
/// of its own, that is the channel's merge as seen from there.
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

/// Gives every live merge its value, and notes whose terminators must pass one.
void MergeWriter::createValues() {
  SmallVector<std::pair<ssa::Position, uint32_t>> regionOps;
  for (Node node : mergeNodes) {
    const FlatNode &flat = body.nodes[node];
    auto predecessors = body.graph.predecessorsOf(node);
    if (flat.role == NodeRole::Channel) {
      regionOps.emplace_back(body.spans.positionOf(predecessors.front().node),
                             flat.owner);
      predecessors = predecessors.drop_front();
    } else if (body.nodes[predecessors.front().node].role ==
               NodeRole::Channel) {
      continue;
    } else {
      for (uint32_t merge : mergesAt(node))
        values[merge] = addArgument(flat.block, merge);
    }
    for (ssa::FlowGraph::Predecessor predecessor : predecessors)
      if (!std::exchange(groups[predecessor.node].needsOperands, true))
        sources.push_back(predecessor.node);
  }

  // In this order, the initial values of an op exist by the time it is built.
  llvm::sort(regionOps);
  regionOps.erase(llvm::unique(regionOps), regionOps.end());
  for (auto [position, index] : regionOps)
    rebuild(body.regionOps[index]);
}

uint64_t MergeWriter::write(ArrayRef<Operation *> placeholders) {
  sources.clear();
  toAnnounce.clear();
  numArguments = 0;
  rebuilt.clear();
  values.assign(placeholders.size(), Value());
  findLiveMerges(placeholders);
  groupByNode();
  createValues();
  for (Node node : sources)
    writeTerminator(node);

  for (auto [placeholder, value] : llvm::zip_equal(placeholders, values))
    if (placeholder && value)
      editor.replace(placeholder, value);
    else if (placeholder)
      editor.erase(placeholder);
  for (auto [old, wider] : rebuilt)
    retireRegionOp(old, wider, editor.builder);
  return numArguments;
}
