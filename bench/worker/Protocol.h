// What `slotbench-worker` prints when the harness, `slotbench`, runs it.
//
// A task that runs a variant (a pass under test) answers with a results file of
// one `Sample`, and a null byte. That format is used because it is versioned: a
// variant `NAME@DIR` runs in the worker of another build. With --part, one
// process answers for several inputs, so that Valgrind starts only once.
//
// The harness asks only its own worker for --prepare, which answers with a
// `PreparedIr` record. CountSteps.h describes --serve.

#ifndef SLOTBENCH_WORKER_PROTOCOL_H
#define SLOTBENCH_WORKER_PROTOCOL_H

#include "bench/ir/Counts.h"
#include "bench/results/Results.h"
#include "bench/support/Record.h"

namespace slotbench {

/// One function of an input, as a module of its own.
struct IsolatedFunction {
  std::string name;
  uint64_t ops = 0;
  std::string ir;

  static auto fields(auto &self) {
    return std::tie(self.name, self.ops, self.ir);
  }
};

/// An input that has been parsed, verified, set up and counted.
struct PreparedIr {
  enum Problem : uint8_t { None, DoesNotParse, DoesNotVerify, Crashed };

  /// With a problem, only `message` is set. `Crashed` also covers a set-up pass
  /// that failed, and a worker that passed a limit.
  Problem problem = None;
  std::string message;
  IrCounts counts;
  std::optional<uint64_t> setupNanoseconds;
  /// The module, for --emit=text and --emit=bytecode.
  std::string ir;
  /// For --emit=functions.
  std::vector<IsolatedFunction> functions;

  bool ok() const { return problem == None; }
  static auto fields(auto &self) {
    return std::tie(self.problem, self.message, self.counts.ops,
                    self.counts.slots, self.counts.slotBytes,
                    self.counts.blockArguments, self.setupNanoseconds, self.ir,
                    self.functions);
  }
};

/// Records in `sample` what is left in a variant's output, such as its slots.
inline void recordOutput(const IrCounts &counts, Sample &sample) {
  sample.values[Metric::SlotsLeft] = counts.slots;
  sample.values[Metric::BlockArgs] = counts.blockArguments;
  sample.values[Metric::BytesLeft] = counts.slotBytes;
  sample.values[Metric::OpsLeft] = counts.ops;
}

} // namespace slotbench

#endif // SLOTBENCH_WORKER_PROTOCOL_H
