// Builds the flow graph of a body, and lists its slots and sites, in one pass
// over its ops. Nested regions are queued and scanned later, so nothing
// recurses.
//
// A body is an isolated region, such as a function's, with all that is nested
// in it. A node is a block, or the part of one between two region ops. A
// channel is a path on which a region op passes values, and has a node too. A
// site is an op that may access memory. A direct slot is an allocation that is
// only loaded and stored whole, in one type.

#include "src/fused/FlatBody.h"
#include "src/fused/Prefetch.h"
#include "src/memory/Regions.h"

#include "mlir/IR/RegionKindInterface.h"

using namespace mlir;
using namespace slotbench;
using ssa::kNone;
using ssa::Node;

Node FlatBody::addNode(Block *block, uint32_t owner, NodeRole role) {
  *nodes.append() = FlatNode{block, 0, owner, role};
  return graph.addNode();
}

/// Queues `region` for scanning. It belongs to the last op in `regionOps`.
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

/// Adds the nodes and edges of `op`, which has regions. Returns the node at
/// which its block continues after it.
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

  // The targets of the channels are consecutive nodes: the entries of the
  // regions, and then the op's results.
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

/// Gives `slot` the type of `access`, if `access` is the slot's first load or
/// store and covers the whole slot. Rust declares every local as an array of
/// bytes, and C++ wraps many scalars in structs, so these slots would otherwise
/// not be direct.
LLVM_ATTRIBUTE_NOINLINE bool FlatBody::retype(Slot &slot, Operation *access,
                                              const OpClass &opClass) {
  if (slot.hasFinalType)
    return false;
  slot.hasFinalType = true;
  for (uint32_t at = slot.lastAccess; at != kNone;
       at = plan.accesses[at].previous)
    if (plan.accesses[at].kind <= OpKind::Store)
      return false;
  Type type = opClass.getAccessedType(access);
  if (opClass.isVolatile(access) ||
      !opClass.dialect->isFilledBy(slot.allocator, type))
    return false;
  slot.type = type;
  slot.isRetyped = true;
  return true;
}

/// Returns whether `slot` can still be a direct slot, given that `op` uses its
/// address.
LLVM_ATTRIBUTE_ALWAYS_INLINE bool
FlatBody::isDirectUse(Slot &slot, Operation *op, const OpClass &opClass) {
  if (opClass.kind <= OpKind::Store)
    return opClass.accessesAs(op, slot.type) || retype(slot, op, opClass);
  return opClass.kind != OpKind::Declaration ||
         opClass.dialect->isPlainDeclaration(op);
}

/// Adds `op` to the sites. If `op` uses a slot in a way that a direct slot
/// allows, also links it into that slot's list of accesses or of debug
/// declarations.
LLVM_ATTRIBUTE_ALWAYS_INLINE void
FlatBody::addSite(Operation *op, const OpClass &opClass, Node node) {
  OpKind kind = opClass.kind;
  uint32_t slotIndex = kNone, previous = kNone;
  if (kind != OpKind::OtherAccess) {
    OpOperand &use = op->getOpOperand(opClass.getAddressIndex());
    uint32_t found = plan.findDirectSlot(use.get());
    if (found != kNone && isDirectUse(plan.slots[found], op, opClass)) {
      slotIndex = found;
      Slot &slot = plan.slots[found];
      previous = std::exchange(
          kind == OpKind::Declaration ? slot.lastDeclaration : slot.lastAccess,
          plan.accesses.size());
      ++slot.numSitesOrPiece;
      if (use.getNextOperandUsingThisValue() == slot.directUses)
        slot.directUses = &use;
    }
  }
  bool isUnused = kind == OpKind::Load && op->getResult(0).use_empty();
  *plan.accesses.append() =
      Access{op,   slotIndex, previous, ssa::Definition::undefined(),
             node, kind,      isUnused, false};
}

/// Adds the slot of `op` as a direct slot if it can be one. That needs `op` to
/// be in an entry block, since only such a block is sure to be scanned before
/// all uses of its values.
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
  plan.addDirectSlot({.allocator = op,
                      .type = opClass.dialect->getDeclaredType(op),
                      .home = home});
}

/// Scans the block that starts at `first`, and returns its last node.
Node FlatBody::scanBlock(Node first, bool isEntry) {
  Node node = first;
  nodes[node].firstSite = plan.accesses.size();
  Block *block = nodes[node].block;
  size_t numOps = opsScanned;
  for (auto at = block->begin(), end = block->end(); at != end; ++at) {
    Operation &op = getOp(at);
    if (outgrowsCache(++numOps))
      prefetchOpsAfter(&op);
    const OpClass &opClass = dialects.classOf(&op);
    if (opClass.kind == OpKind::Allocator || opClass.isForeignAllocator)
      addAllocator(&op, opClass, first, isEntry);
    if (opClass.kind != OpKind::None && opClass.kind != OpKind::Allocator)
      addSite(&op, opClass, node);
    if (op.getNumRegions() == 0)
      continue;

    // An isolated op is a body of its own, unless it is an allocator, whose
    // slots may be arguments of its regions.
    if (op.hasTrait<OpTrait::IsIsolatedFromAbove>() &&
        !opClass.isForeignAllocator) {
      for (Region &region : op.getRegions())
        if (otherBodies && !region.empty())
          otherBodies->push_back(&region);
      continue;
    }
    node = addRegionOp(&op, node);
    nodes[node].firstSite = plan.accesses.size();
  }
  opsScanned = numOps;
  return node;
}

/// Returns the first node of `block`, which is not an entry block, and adds
/// that node if the block has not been met before.
LLVM_ATTRIBUTE_ALWAYS_INLINE Node FlatBody::getBlockNode(Block *block,
                                                         uint32_t scope) {
  Node node = blockNodes.insert(block, nodes.size(), blockOfNode());
  return node < nodes.size() ? node : addNode(block, scope, NodeRole::Block);
}

LLVM_ATTRIBUTE_ALWAYS_INLINE void
FlatBody::addBranch(Operation *branch, Node from, uint32_t scope) {
  const OpClass &opClass = dialects.classOf(branch);
  DialectModel *model = opClass.isBranch ? opClass.dialect : nullptr;
  if (!llvm::is_contained(branchModels, model))
    branchModels.push_back(model);
  for (BlockOperand &successor : branch->getBlockOperands())
    graph.addEdge(from, getBlockNode(successor.get(), scope));
}

void FlatBody::scanScope(uint32_t scope, Region &region) {
  Node entry = scopes[scope].entry, exitChannel = scopes[scope].exitChannel;
  if (region.empty()) {
    if (exitChannel != kNone)
      graph.addEdge(entry, exitChannel);
    return;
  }

  blockNodes.insert(&region.front(), entry, blockOfNode());

  RegionChannelInterface model;
  if (exitChannel != kNone)
    model = cast<RegionChannelInterface>(region.getParentOp());
  bool isHooked = scope > 0 && scopes[scope].hookedDepth == scopes[scope].depth;
  bool isEntry = true;
  for (Block &block : region) {
    // A block may lie far from its ops in memory, so the next one is fetched
    // early.
    __builtin_prefetch(std::next(block.getIterator()).getNodePtr());
    Node first = isEntry ? entry : getBlockNode(&block, scope);
    Node last = scanBlock(first, std::exchange(isEntry, false));
    if (isHooked)
      hookedBlockEnds[scope].push_back(last);
    if (block.empty())
      continue;
    Operation &terminator = getOp(std::prev(block.end()));
    if (terminator.hasSuccessors())
      addBranch(&terminator, last, scope);
    if (model && model.isExit(&terminator))
      graph.addEdge(last, exitChannel);
  }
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
  branchModels.clear();
  blockNodes.reset(32);
  scopes.assign(1, {.regionOp = kNone,
                    .entry = addNode(&body.front(), 0, NodeRole::Block),
                    .exitChannel = kNone});
  scanScope(0, body);
  for (uint32_t index = 1; index < scopes.size(); ++index)
    scanScope(index, opOf(index).op->getRegion(scopes[index].regionNumber));
  plan.numSites = plan.accesses.size();
  plan.numDirectSlots = plan.slots.size();
  plan.accesses.shrinkToFit();
  plan.slots.shrinkToFit();
  nodes.shrinkToFit();
}

void FlatBody::computeSpans() {
  isAnalyzed = true;
  graph.finish();
  spans.compute(graph);
}

Operation *FlatBody::getTerminator(Node node) const {
  if (nodes[node].role != NodeRole::EmptyRegion)
    return &getOp(std::prev(nodes[node].block->end()));
  const Scope &scope = scopeOf(node);
  Operation *parent = regionOps[scope.regionOp].op;
  return &parent->getRegion(scope.regionNumber).front().back();
}
