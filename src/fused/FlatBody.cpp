// The one pass over all ops. Regions wait in a queue, so nothing recurses.

#include "src/fused/FlatBody.h"
#include "src/fused/Prefetch.h"
#include "src/memory/Regions.h"

#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace slotbench;
using ssa::kNone;
using ssa::Node;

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
  Operation *op = region.getParentOp();
  if (canPromoteThrough(region, /*hasStores=*/false)) {
    if (!canPromoteThrough(region, /*hasStores=*/true))
      scope.storeBarrier = {op, scope.depth};
  } else if (release::getInterface<release::RegionHooks>(op) &&
             !isa<RegionChannelInterface>(op) && !mayBeGraphRegion(region) &&
             canRebuild(op)) {
    scope.hookedDepth = scope.depth;
  } else {
    scope.loadBarrier = scope.storeBarrier = {op, scope.depth};
  }
  hasBarriers |= scope.storeBarrier.depth > 0 || scope.hookedDepth > 0;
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
  if (auto model = dyn_cast<RegionChannelInterface>(op))
    channels = model.getChannels();
  Node firstChannel = graph.size();
  for (const RegionChannel &channel : channels) {
    Node node = addNode(nullptr, regionOps.size(), NodeRole::Channel);
    if (channel.fromOp)
      graph.addEdge(before, node);
    else
      graph.addScopeEdge(before, node);
  }
  regionOps.push_back({op, before, kNone, firstChannel,
                       static_cast<uint32_t>(channels.size())});

  // The targets are the entries of the regions, and then the results.
  size_t firstScope = scopes.size();
  Node firstTarget = graph.size();
  for (Region &region : op->getRegions())
    addScope(region, scopeOf(before));
  Node after = addNode(op->getBlock(), nodes[before].owner, NodeRole::Results);
  regionOps.back().after = after;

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

/// Files `op` under its slot if it is a direct use of one.
LLVM_ATTRIBUTE_ALWAYS_INLINE void
FlatBody::addSite(Operation *op, const OpClass &opClass, Node node) {
  OpKind kind = opClass.kind;
  // Filled in place: a copy from the stack would wait for its narrow stores.
  uint32_t self = plan.accesses.size();
  plan.accesses.resize_for_overwrite(self + 1);
  Access &site = plan.accesses.back();
  site =
      Access{op, kNone, kNone, ssa::Definition::undefined(), node, kind, false};
  uint32_t index = kNone;
  if (kind != OpKind::OtherAccess)
    index = plan.directSlots.lookup(
        op->getOperand(opClass.getAddressIndex()).getImpl());
  if (index != kNone) {
    Slot &slot = plan.slots[index];
    bool isDeclaration = kind == OpKind::Declaration;
    if (kind <= OpKind::Store
            ? opClass.accessesAs(op, slot.type)
            : !isDeclaration || opClass.dialect->isPlainDeclaration(op)) {
      site.slot = index;
      site.previous = std::exchange(
          isDeclaration ? slot.lastDeclaration : slot.lastAccess, self);
      ++slot.numSitesOrPiece;
    }
  }
}

/// Only an entry block is sure to be scanned before all uses of its values.
void FlatBody::addAllocator(Operation *op, const OpClass &opClass, Node home,
                            bool isEntry) {
  hasForeignAllocators |= opClass.isForeignAllocator;
  Block *block = op->getBlock();
  if (isEntry && block != orderedBlock &&
      !(block->getParent()->hasOneBlock() &&
        mayBeGraphRegion(*block->getParent())))
    orderedBlock = block;
  if (block != orderedBlock || opClass.isForeignAllocator ||
      opClass.dialect->checkAllocator(op, /*maySplit=*/false))
    return otherAllocators.push_back(op);
  plan.directSlots.set(Value(op->getResult(0)).getImpl(), plan.slots.size());
  plan.slots.push_back(
      {op, opClass.dialect->getDeclaredType(op), nullptr, home});
}

/// Scans the block that starts at `first`, and returns its last node.
Node FlatBody::scanBlock(Node first, bool isEntry) {
  Node node = first;
  nodes[node].firstSite = plan.accesses.size();
  Block *block = nodes[node].block;
  for (auto at = block->begin(), end = block->end(); at != end; ++at) {
    Operation &op = getOp(at);
    if (outgrowsCache(++opsScanned))
      prefetchOpsAfter(&op);
    const OpClass &opClass = dialects.classOf(&op);
    if (opClass.kind == OpKind::Allocator || opClass.isForeignAllocator)
      addAllocator(&op, opClass, first, isEntry);
    if (opClass.kind != OpKind::None && opClass.kind != OpKind::Allocator)
      addSite(&op, opClass, node);
    if (op.getNumRegions() == 0)
      continue;

    // An allocator's slots may be arguments of its regions.
    if (op.hasTrait<OpTrait::IsIsolatedFromAbove>() &&
        !opClass.isForeignAllocator) {
      if (otherBodies)
        llvm::append_range(*otherBodies,
                           llvm::make_pointer_range(op.getRegions()));
      continue;
    }
    nodes[node].endSite = plan.accesses.size();
    node = addRegionOp(&op, node);
    nodes[node].firstSite = plan.accesses.size();
  }
  nodes[node].endSite = plan.accesses.size();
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

  RegionChannelInterface model;
  if (exitChannel != kNone)
    model = cast<RegionChannelInterface>(region.getParentOp());
  bool isHooked = scope > 0 && scopes[scope].hookedDepth == scopes[scope].depth;
  auto scanAndLink = [&](Node first) {
    Node last = scanBlock(first, first == entry);
    if (isHooked)
      hookedBlockEnds[scope].push_back(last);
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

void FlatBody::scan(Region &body, SmallVectorImpl<Region *> *bodies) {
  otherBodies = bodies;
  isAnalyzed = hasBarriers = hasForeignAllocators = false;
  orderedBlock = nullptr;
  plan.clear();
  graph.clear();
  nodes.clear();
  otherAllocators.clear();
  regionOps.clear();
  hookedBlockEnds.clear();

  blockNodes.reset(0);
  scopes.assign(1, {.regionOp = kNone,
                    .entry = addNode(&body.front(), 0, NodeRole::Block),
                    .exitChannel = kNone});
  scanScope(0, body);
  for (uint32_t index = 1; index < scopes.size(); ++index)
    scanScope(index, opOf(index).op->getRegion(scopes[index].regionNumber));
  plan.numSites = plan.accesses.size();
}

void FlatBody::computeSpans() {
  isAnalyzed = true;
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
