// Profiles with Callgrind each pass of a variant (a pipeline or tool under
// test), on one input after another.

#ifndef SLOTBENCH_MEASURE_PASSCOUNTER_H
#define SLOTBENCH_MEASURE_PASSCOUNTER_H

#include "bench/measure/Callgrind.h"
#include "bench/measure/Failure.h"
#include "bench/measure/Input.h"

namespace slotbench {

/// One pass's profile, and the size of the IR that it left. The unit of size
/// depends on the `PassCounter`, and grows with the ops and their operands.
struct CountedPass {
  std::string name;
  Profile profile;
  uint64_t outputSize = 0;
};

struct PassCounts {
  /// Whether counting succeeded: only a status, a message and a failed pass.
  Sample outcome;
  uint64_t inputSize = 0;
  /// The passes in order. Each ran on the whole module before the next began.
  std::vector<CountedPass> passes;

  void fail(Status status, std::string message, const std::string &pass) {
    outcome = {.status = status, .message = std::move(message)};
    blamePass(outcome, pass);
    passes.clear();
  }
};

/// A counter must be used on the thread that created it. Its variant and plan
/// must outlive it.
class PassCounter {
public:
  virtual ~PassCounter() = default;

  /// Returns the counts for each input. The passes' outputs are not verified.
  virtual std::vector<PassCounts>
  count(llvm::ArrayRef<const Input *> inputs) = 0;
  /// Whether each call of `count` costs seconds, and not only the first.
  virtual bool isSlowToStart() const = 0;
};

/// `timeoutSeconds` is the time limit for one input under Callgrind. Zero means
/// the plan's limit, extended for Callgrind's slowness.
std::unique_ptr<PassCounter> createWorkerCounter(const VariantSpec &variant,
                                                 const Plan &plan,
                                                 double timeoutSeconds);
std::unique_ptr<PassCounter> createToolCounter(const VariantSpec &variant,
                                               const Plan &plan,
                                               double timeoutSeconds);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_PASSCOUNTER_H
