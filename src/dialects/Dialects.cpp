// Creates and registers the models that Dialects.def lists. A model describes a
// dialect's ops to the promoters.

#include "src/dialects/Dialects.h"
#include "slotbench/Promote.h"

using namespace mlir;
using namespace slotbench;

std::unique_ptr<DialectModel> slotbench::createDialectModel(StringRef dialect) {
#define SLOTBENCH_DIALECT(NAME, CREATE)                                        \
  if (dialect == (NAME))                                                       \
    return CREATE();
#define SLOTBENCH_REGION_MODELS(REGISTER)
#include "src/dialects/Dialects.def"
  return nullptr;
}

void slotbench::registerRegionModels(DialectRegistry &registry) {
#define SLOTBENCH_DIALECT(NAME, CREATE)
#define SLOTBENCH_REGION_MODELS(REGISTER) REGISTER(registry);
#include "src/dialects/Dialects.def"
}
