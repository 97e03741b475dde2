// The one pass over all ops. Regions wait in a queue, so nothing recurses.

#include "src/variants/fused/FlatBody.h"
#include "src/promote/Regions.h"
#include "src/variants/fused/Prefetch.h"

using namespace mlir;
using namespace slotbench;
using ssa::kNone;
using ssa::Node;

LLVM_ATTRIBUTE_NOINLINE uint32_t FlatBody::addClass(OperationName name) {
  OpClass opClass = {getDirectKind(name), /*isSite=*/true, nullptr};
  if (opClass.kind == DirectKind::None) {
    opClass.isSite = name.hasInterface<PromotableMemOpInterface>();
    opClass.allocator = name.getInterface<PromotableAllocationOpInterface>();
  }
  uint32_t index = kIrrelevant;
  if (opClass.isSite || opClass.allocator) {
    index = classes.size();
    classes.push_back(opClass);
  }
  classIndices.set(name.getAsOpaquePointer(), index);
  return index;
}

/// Dereferencing the iterator would call into MLIR's shared library for this.
static Operation &getOp(Block::iterator iterator) {
  return static_cast<Operation &>(*iterator.getNodePtr());
}

Node FlatBody::addNode(Block *block, uint32_t owner, NodeRole role) {
  nodes.push_back({block, 0, 0, owner, role});
  return graph.addNode();
}

/// Queues `region`, which belongs to the last region op.
void FlatBody::addScope(Region &region, Scope outer) {
  Scope scope = outer;
  ++scope.depth;
  if (!canPromoteThrough(region, /*hasStores=*/false))
    scope.loadBarrier = scope.storeBarrier = scope.depth;
  else if (!canPromoteThrough(region, /*hasStores=*/true))
    scope.storeBarrier = scope.depth;
  scope.regionOp = regionOps.size() - 1;
  scope.regionNumber = region.getRegionNumber();
  scope.entry = region.empty()
                    ? addNode(nullptr, scopes.size(), NodeRole::EmptyRegion)
                    : addNode(&region.front(), scopes.size(), NodeRole::Block);
  scope.exitChannel = kNone;
  scopes.push_back(scope);
}

/// Returns the node at which the block goes on after `op`.
Node FlatBody::addRegionOp(Operation *op, Node before) {
  SmallVector<RegionChannel, 2> channels;
  if (auto model = dyn_cast<PromotableRegionOpInterface>(op))
    channels = model.getChannels();
  Node firstChannel = graph.size();
  for (const RegionChannel &channel : channels) {
    Node node = addNode(nullptr, regionOps.size(), NodeRole::Channel);
    if (channel.fromOp)
      graph.addEdge(before, node);
    else
      graph.addScopeEdge(before, node);
  }
  regionOps.push_back(
      {op, firstChannel, static_cast<uint32_t>(channels.size())});

  // The targets are the entries of the regions, and then the results.
  size_t firstScope = scopes.size();
  Node firstTarget = graph.size();
  for (Region &region : op->getRegions())
    addScope(region, scopeOf(before));
  Node after = addNode(op->getBlock(), nodes[before].owner, NodeRole::Results);

  SmallVector<Node, 4> feeders(op->getNumRegions() + 1, kNone);
  for (auto [index, channel] : llvm::enumerate(channels)) {
    Node node = firstChannel + index;
    for (unsigned region : channel.fromRegions)
      scopes[firstScope + region].exitChannel = node;
    for (unsigned region : channel.toRegions)
      feeders[region] = node;
    if (channel.toResults)
      feeders.back() = node;
  }
  for (auto [index, feeder] : llvm::enumerate(feeders)) {
    Node target = firstTarget + index;
    if (feeder == kNone) {
      graph.addEdge(before, target);
    } else {
      graph.addEdge(feeder, target);
      graph.addScopeEdge(before, target);
    }
  }
  return after;
}

/// Scans the block that starts at `node`, and returns its last node.
Node FlatBody::scanBlock(Node node) {
  nodes[node].firstSite = sites.size();
  Block *block = nodes[node].block;
  for (auto at = block->begin(), end = block->end(); at != end; ++at) {
    Operation &op = getOp(at);
    if (outgrowsCache(++opsScanned))
      prefetchOpsAfter(&op);
    uint32_t index = classIndices.lookup(op.getName().getAsOpaquePointer());
    if (index == kIrrelevant && op.getNumRegions() == 0)
      continue;
    OpClass opClass = classes[index != kNone ? index : addClass(op.getName())];
    if (opClass.isSite)
      sites.push_back(Site::of(&op, opClass.kind));
    if (opClass.allocator)
      allocators.emplace_back(&op, opClass.allocator);
    if (op.getNumRegions() == 0)
      continue;

    // An allocator's slots may be arguments of its regions.
    if (op.hasTrait<OpTrait::IsIsolatedFromAbove>() && !opClass.allocator) {
      llvm::append_range(*otherBodies,
                         llvm::make_pointer_range(op.getRegions()));
      continue;
    }
    nodes[node].endSite = sites.size();
    node = addRegionOp(&op, node);
    nodes[node].firstSite = sites.size();
  }
  nodes[node].endSite = sites.size();
  return node;
}

void FlatBody::scanScope(uint32_t scope, Region &region) {
  Node entry = scopes[scope].entry, exitChannel = scopes[scope].exitChannel;
  if (region.empty()) {
    if (exitChannel != kNone)
      graph.addEdge(entry, exitChannel);
    return;
  }

  Node firstLater = graph.size();
  for (Block &block : llvm::drop_begin(region))
    addNode(&block, scope, NodeRole::Block);
  Node endLater = graph.size();
  blockNodes.reserve(endLater - firstLater + 1);
  blockNodes.set(&region.front(), entry);
  for (Node node = firstLater; node < endLater; ++node)
    blockNodes.set(nodes[node].block, node);

  PromotableRegionOpInterface model;
  if (exitChannel != kNone)
    model = cast<PromotableRegionOpInterface>(region.getParentOp());
  auto scanAndLink = [&](Node first) {
    Node last = scanBlock(first);
    Block *block = nodes[last].block;
    if (block->empty())
      return;
    Operation &terminator = getOp(std::prev(block->end()));
    for (BlockOperand &successor : terminator.getBlockOperands())
      graph.addEdge(last, findNode(successor.get()));
    if (model && model.isExit(&terminator))
      graph.addEdge(last, exitChannel);
  };
  scanAndLink(entry);
  for (Node node = firstLater; node < endLater; ++node)
    scanAndLink(node);
}

void FlatBody::scan(Region &body, SmallVectorImpl<Region *> &bodies) {
  otherBodies = &bodies;
  isAnalyzed = false;
  graph.clear();
  nodes.clear();
  sites.clear();
  allocators.clear();
  regionOps.clear();
  blockNodes.reset(0);
  if (body.empty())
    return;

  scopes.assign(1, {0, 0, 0, kNone, 0,
                    addNode(&body.front(), 0, NodeRole::Block), kNone});
  scanScope(0, body);
  for (uint32_t index = 1; index < scopes.size(); ++index) {
    const Scope &scope = scopes[index];
    scanScope(index,
              regionOps[scope.regionOp].op->getRegion(scope.regionNumber));
  }
}

void FlatBody::analyze() {
  if (std::exchange(isAnalyzed, true))
    return;
  graph.finish();
  spans.compute(graph);
}

Operation *FlatBody::getTerminator(Node node) const {
  if (nodes[node].role != NodeRole::EmptyRegion)
    return &nodes[node].block->back();
  const Scope &scope = scopeOf(node);
  Operation *parent = regionOps[scope.regionOp].op;
  return &parent->getRegion(scope.regionNumber).front().back();
}
