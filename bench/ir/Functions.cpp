// Copies a function into a module of its own, with declarations of the symbols
// that it uses.

#include "bench/ir/Functions.h"
#include "bench/ir/Counts.h"
#include "bench/ir/LargeStack.h"

#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace slotbench;

IrFunctions::IrFunctions(ModuleOp module) : module(module), symbols(module) {
  for (auto function : module.getOps<FunctionOpInterface>())
    if (!function.isExternal())
      definitions.push_back(function);
}

std::vector<IrFunctionCost> IrFunctions::describe() const {
  std::vector<IrFunctionCost> all;
  if (definitions.size() > 1)
    for (Operation *function : definitions)
      all.push_back(
          {SymbolTable::getSymbolName(function).str(), countIr(function).ops});
  return all;
}

/// Makes `copy` valid without the rest of its module, and keeps passes from
/// deleting it as unused.
static void detach(Operation *copy) {
  if (auto function = dyn_cast<FunctionOpInterface>(copy))
    SymbolTable::setSymbolVisibility(
        copy, function.isExternal() ? SymbolTable::Visibility::Private
                                    : SymbolTable::Visibility::Public);
  if (auto global = dyn_cast<LLVM::GlobalOp>(copy))
    global.removeComdatAttr();
  if (auto function = dyn_cast<LLVM::LLVMFuncOp>(copy)) {
    function.setLinkage(LLVM::Linkage::External);
    function.removeComdatAttr();
    if (function.isExternal())
      function.removePersonalityAttr();
  }
}

OwnedModule IrFunctions::isolate(size_t index) const {
  OwnedModule alone = ModuleOp::create(module->getLoc());
  (*alone)->setAttrs(module->getAttrDictionary());
  onLargeStack([&] {
    Operation *function = definitions[index]->clone();
    detach(function);
    DenseSet<Operation *> declared = {definitions[index]};
    AttrTypeWalker references;
    references.addWalk([&](SymbolRefAttr reference) {
      Operation *symbol = symbols.lookup(reference.getRootReference());
      if (!symbol || !declared.insert(symbol).second)
        return;
      alone->push_back(symbol->cloneWithoutRegions());
      detach(&alone->getBody()->back());
    });
    function->walk(
        [&](Operation *op) { references.walk(op->getAttrDictionary()); });
    alone->push_back(function);
  });
  return alone;
}

std::vector<size_t> slotbench::pickFunctions(ArrayRef<IrFunctionCost> functions,
                                             size_t top, size_t spread) {
  auto order = llvm::to_vector(llvm::seq(functions.size()));
  llvm::stable_sort(order, [&](size_t a, size_t b) {
    return std::tie(functions[a].nanoseconds, functions[a].ops) >
           std::tie(functions[b].nanoseconds, functions[b].ops);
  });
  std::vector<size_t> picked = ArrayRef(order).take_front(top);
  // Small functions far outnumber large ones, so the remaining picks are at
  // geometrically growing positions in `order`.
  double ratio = std::pow(double(order.size()) / double(top), 1.0 / spread);
  double rank = double(top);
  for (size_t step = 0; step < spread; ++step) {
    rank = std::max(rank * ratio, rank + 1);
    if (size_t at = std::lround(rank) - 1; at < order.size())
      picked.push_back(order[at]);
  }
  return picked;
}
