// Has a worker, a child process that links MLIR, import and verify an input and
// run its set-up passes.

#include "bench/measure/Input.h"
#include "bench/measure/InputHash.h"
#include "bench/measure/ToolSampler.h"
#include "bench/measure/WorkerCall.h"
#include "bench/support/Errors.h"

using namespace llvm;
using namespace slotbench;

/// Puts the name of the input's source in place of "<stdin>" in a worker's
/// message. The worker is never told the path, which would end up in the IR's
/// locations, and so change the counts of instructions and allocations.
static std::string nameTheSource(const Input &input, StringRef message) {
  StringRef separator = ": ";
  if (message.consume_front("<stdin>:"))
    separator = input.workload.isFile() ? ":" : ": its IR, at line ";
  return (describeSource(input.workload, input.slots) + separator + message)
      .str();
}

static bool hasTool(const CellGroup &group) {
  return any_of(group.variants, std::mem_fn(&VariantSpec::isTool));
}

/// Has an external tool count IR that our MLIR cannot read. Fails if none can.
static Expected<std::optional<IrCounts>> countWithTools(const CellGroup &group,
                                                        const Input &input,
                                                        StringRef source,
                                                        const Plan &plan) {
  std::string refusals = input.unreadable;
  for (const VariantSpec &tool :
       make_filter_range(group.variants, std::mem_fn(&VariantSpec::isTool))) {
    CountedIr counted = countWithTool(tool, source, plan);
    if (counted.status != Status::Unsupported)
      return counted.counts;
    refusals += formatv("\n{0} cannot read it either: {1}", tool.label,
                        StringRef(counted.message).split('\n').first);
  }
  return createStringError(refusals);
}

Expected<Input> slotbench::prepareInput(const CellGroup &group, uint64_t size,
                                        const Plan &plan) {
  Expected<std::string> source = readSource(group.workload, size, plan.limits);
  if (!source)
    return source.takeError();
  return prepareInput(group, size, std::move(*source), plan);
}

Expected<Input> slotbench::prepareInput(const CellGroup &group, uint64_t size,
                                        std::string source, const Plan &plan) {
  const Workload &workload = group.workload;
  Input input = {.workload = workload,
                 .slots = size,
                 .hash = hashSource(source, workload.setup)};
  // A user cannot edit the comments or layout of a built-in generator's IR, so
  // that IR needs no second hash that ignores them.
  if (!workload.isFamily())
    input.sourceHash =
        std::exchange(input.hash, hashTokens(source, workload.setup));
  input.isAsWritten = !workload.isLlvm() && workload.setup.empty();
  std::vector<std::string> options = {"--emit=bytecode",
                                      "--setup=" + workload.setup};
  if (workload.isLlvm())
    options.emplace_back("--llvm-input");
  PreparedIr prepared = prepareInWorker(options, source, plan);
  std::optional<IrCounts> counts = prepared.counts;
  if (!prepared.ok()) {
    input.unreadable = nameTheSource(input, prepared.message);
    if (!input.isAsWritten || workload.isFamily())
      return fail("{0}", input.unreadable);
    if (Error error =
            countWithTools(group, input, source, plan).moveInto(counts))
      return error;
  }
  if (workload.isGenerator() &&
      !StringRef(workload.generator).contains(kSizePlaceholder))
    return fail("{0}: it is not told the size; put {1} in its words",
                describeSource(workload, size), kSizePlaceholder);
  input.bytecode = std::move(prepared.ir);
  input.setupNanoseconds = prepared.setupNanoseconds;
  if (workload.isFile())
    input.slots = counts ? counts->slots : 0;
  if (counts) {
    input.ops = counts->ops;
    input.slotBytes = counts->slotBytes;
  }

  if (input.isAsWritten)
    input.source = std::move(source);
  if (input.isAsWritten || !hasTool(group))
    return input;
  PreparedIr text = prepareInWorker({"--emit=text"}, input.bytecode, plan);
  if (!text.ok())
    return fail("{0}", nameTheSource(input, text.message));
  input.source = std::move(text.ir);
  return input;
}
