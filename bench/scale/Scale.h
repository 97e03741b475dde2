// Measures a variant (a pass, pipeline or external tool) on IR of growing size,
// and classifies how the cost of each pass grows.

#ifndef SLOTBENCH_SCALE_SCALE_H
#define SLOTBENCH_SCALE_SCALE_H

#include "bench/measure/PassCounter.h"
#include "bench/scale/Classify.h"
#include "bench/scale/Sizes.h"

namespace slotbench {

struct SizedWorkload {
  Workload workload;
  /// The sizes, ascending. If there are none, `Scaler` chooses them.
  std::vector<uint64_t> sizes;
  std::function<llvm::Expected<Input>(uint64_t size)> prepare;
};

/// `group` and `plan` must outlive the result.
SizedWorkload sizedWorkloadOf(const CellGroup &group, const Plan &plan);

struct ScaleOptions {
  double maxExponent = kDefaultMaxExponent;
  Budget budget;
  /// Whether the user gave sizes, which `budget` does not limit.
  bool hasGivenSizes = false;
  /// How many workloads an external tool gets in one process. The tool restarts
  /// for each round of sizes, so larger batches save time but use fewer cores.
  size_t toolBatchSize = 7;
};

struct PassResult {
  std::string name;
  PassCurve curve;
  Growth growth;
};

struct ScaleResult {
  Workload workload;
  std::vector<uint64_t> sizes;
  /// Empty if there are fewer than `kLeastSizes` sizes.
  std::vector<PassResult> passes;
  /// Why `failedSize` could not be measured; an ok sample if nothing failed.
  Sample failure;
  uint64_t failedSize = 0;
  /// Whether the failure is the workload's fault, and not the variant's.
  bool hasBadInput = false;
};

/// Keeps one child process under Callgrind, so that only the first `measure`
/// pays to start it. Use it on one thread. Its arguments must outlive it.
class Scaler {
public:
  Scaler(const VariantSpec &variant, const Plan &plan,
         const ScaleOptions &options);

  std::vector<ScaleResult> measure(llvm::ArrayRef<SizedWorkload> workloads);

private:
  const VariantSpec &variant;
  const Plan &plan;
  const ScaleOptions &options;
  std::unique_ptr<PassCounter> counter;
};

/// Measures on all cores, and shows progress.
std::vector<ScaleResult> scaleAll(const VariantSpec &variant,
                                  llvm::ArrayRef<SizedWorkload> workloads,
                                  const Plan &plan,
                                  const ScaleOptions &options);

} // namespace slotbench

#endif // SLOTBENCH_SCALE_SCALE_H
