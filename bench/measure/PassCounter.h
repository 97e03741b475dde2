// Profiles each pass of a variant with Callgrind, on one input after another.

#ifndef SLOTBENCH_MEASURE_PASSCOUNTER_H
#define SLOTBENCH_MEASURE_PASSCOUNTER_H

#include "bench/measure/Callgrind.h"
#include "bench/measure/Failure.h"
#include "bench/measure/Input.h"

namespace slotbench {

/// The size of IR is in a unit of the counter's choice, in which it grows with
/// the number of ops and with their width.
struct CountedPass {
  std::string name;
  Profile profile;
  uint64_t outputSize = 0;
};

struct PassCounts {
  /// Only its status, message and failed pass are set.
  Sample outcome;
  uint64_t inputSize = 0;
  /// In order. Each runs on the whole module before the next begins.
  std::vector<CountedPass> passes;

  void fail(Status status, std::string message, const std::string &pass) {
    outcome = {.status = status, .message = std::move(message)};
    blamePass(outcome, pass);
    passes.clear();
  }
};

/// One thread creates and uses a counter. Its variant and plan must outlive it.
class PassCounter {
public:
  virtual ~PassCounter() = default;

  /// The outputs are not verified.
  virtual std::vector<PassCounts>
  count(llvm::ArrayRef<const Input *> inputs) = 0;
  /// Whether each call of `count` costs seconds, and not only the first.
  virtual bool isSlowToStart() const = 0;
};

/// `timeoutSeconds` is the limit for one input under Callgrind. With zero, it
/// is the plan's, widened as for any count.
std::unique_ptr<PassCounter> createWorkerCounter(const VariantSpec &variant,
                                                 const Plan &plan,
                                                 double timeoutSeconds);
std::unique_ptr<PassCounter> createToolCounter(const VariantSpec &variant,
                                               const Plan &plan,
                                               double timeoutSeconds);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_PASSCOUNTER_H
