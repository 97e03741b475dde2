// Describes how the region ops of the scf dialect pass values into and out of
// their regions, so that slots can be promoted through them.

#include "src/dialects/Dialects.h"
#include "src/dialects/StructuredOps.h"

#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using namespace slotbench;

namespace {

struct WhileModel
    : RegionChannelInterface::ExternalModel<WhileModel, scf::WhileOp> {
  static bool canPromoteIn(Region &, bool) { return true; }
  static Channels getChannels(Operation *) {
    constexpr unsigned before = 0, after = 1;
    return {{.fromOp = true, .fromRegions = {after}, .toRegions = {before}},
            {.fromRegions = {before}, .toRegions = {after}, .toResults = true}};
  }
};

} // namespace

void slotbench::registerSCFRegionModels(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, scf::SCFDialect *) {
    using namespace scf;
    attachModels<RunOnceModel<ExecuteRegionOp, YieldOp>,
                 RunOnceModel<IfOp, YieldOp>,
                 RunOnceModel<IndexSwitchOp, YieldOp>, LoopModel<ForOp>,
                 WhileModel, ParallelModel<ForallOp>, ParallelModel<ParallelOp>,
                 ParallelModel<ReduceOp>>(context);
  });
}
