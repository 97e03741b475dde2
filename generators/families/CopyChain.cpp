// A struct is copied along a chain of allocations, and only the two ends are
// accessed by field. So SROA has to carry the fields' boundaries through every
// copy.

#include "generators/families/Families.h"

namespace slotbench::gen {

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> chain = allocateStructs(program, program.size());
  initializeStruct(program, chain.front());
  for (auto [source, target] : llvm::zip(chain, llvm::drop_begin(chain)))
    copyStruct(program, target, source);
  program.endFunction(checksumStructs(program, chain.back()));
}

Family copyChain() {
  return {.name = "copy-chain",
          .summary = "a struct copied from one allocation to the next",
          .hasMemRefForm = false,
          .sizeUnit = "structs",
          .emit = emit};
}

} // namespace slotbench::gen
