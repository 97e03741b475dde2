// slotbench-worker: does one task on one module, such as measuring a variant (a
// pass or pipeline). The harness, `slotbench`, starts it for each sample. Run
// by hand, as under a profiler, it is a Google Benchmark program:
//
//   slotbench-worker --variant=fused --benchmark_min_time=2 input.mlir
//
// Protocol.h describes what it answers to the harness.

#include "bench/plan/Plan.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Errors.h"
#include "bench/support/RunningPass.h"
#include "bench/worker/CountSteps.h"
#include "bench/worker/Flags.h"
#include "bench/worker/Isolation.h"
#include "bench/worker/Tasks.h"

#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <benchmark/benchmark.h>

#include <unistd.h>

using namespace llvm;
using namespace slotbench;

static const ExitOnError orExit("slotbench-worker: ", 2);

static ProbeFunction findProbeFunction(const WorkerFlags &flags) {
#define SLOTBENCH_PROBE(FUNCTION, NAME, ...)                                   \
  if (flags.metric == (NAME))                                                  \
    return FUNCTION;
#include "bench/plan/Probes.def"
  if (!flags.metric.empty())
    orExit(unknownName("metric", flags.metric, metricNames()));
  return benchmarkByHand;
}

static VariantSpec readVariant(StringRef spelling) {
  VariantSpec variant = orExit(parseVariant(spelling));
  if (variant.kind == VariantSpec::Tool || !variant.installation.empty())
    orExit(fail("'{0}' runs in another program", spelling));
  return variant;
}

namespace {

/// One input, and the context that it is parsed into.
class WorkerInput {
public:
  WorkerInput(const WorkerFlags &flags, const mlir::DialectRegistry &registry,
              MemoryBufferRef bytes)
      : flags(flags), bytes(bytes),
        context(*new mlir::MLIRContext(
            registry, mlir::MLIRContext::Threading::DISABLED)) {
    context.allowUnregisteredDialects(flags.generic);
  }

  void answer(StringRef spelling, raw_ostream &out);
  /// Benchmarks the variant for a person, and returns the exit code.
  int runByHand(StringRef spelling);

private:
  Expected<OwnedModule> parse();
  PreparedIr prepare();
  void runVariant(const VariantSpec &variant, Sample &sample);

  const WorkerFlags &flags;
  MemoryBufferRef bytes;
  /// The context and the module are never freed, since freeing a large module
  /// would take longer than promoting it.
  mlir::MLIRContext &context;
  mlir::ModuleOp module;
};

} // namespace

Expected<OwnedModule> WorkerInput::parse() {
  InputFormat format =
      formatOfPath(flags.input)
          .value_or(flags.isLlvm ? InputFormat::Llvm : InputFormat::Mlir);
  return parseModule(bytes.getBuffer(), format, bytes.getBufferIdentifier(),
                     context);
}

PreparedIr WorkerInput::prepare() {
  Expected<OwnedModule> parsed = parse();
  if (!parsed)
    return {PreparedIr::DoesNotParse, toString(parsed.takeError())};
  module = parsed->release();
  if (!flags.generic)
    return prepareModule(module, flags.setup, flags.emit);
  IrCounts counts = countIr(module);
  counts.slotBytes.reset(); // The types of an unknown dialect have no size.
  return {.counts = counts};
}

void WorkerInput::runVariant(const VariantSpec &variant, Sample &sample) {
  if (flags.task == Task::VerifyEach)
    return verifyEachPass(module, variant, sample);
  if (flags.task == Task::TimeFunctions)
    return timeFunctions(module, variant, sample);
  if (flags.task == Task::Try) {
    recordFailure(createPromoter(variant, module).takeError(),
                  Status::Unsupported, sample);
    return;
  }
  ModuleSource source;
  if (flags.reparse)
    source = [this, first = module]() mutable -> OwnedModule {
      return first ? std::exchange(first, nullptr) : orExit(parse());
    };
  measureModule(module, std::move(source), variant, findProbeFunction(flags),
                flags.seconds, sample);
}

void WorkerInput::answer(StringRef spelling, raw_ostream &out) {
  if (flags.task == Task::Prepare) {
    writeRecord(out, prepare());
    return out.flush();
  }
  Results results;
  Sample &sample = results.samples.emplace_back();
  // The harness's own build has parsed this input already. A failure here means
  // that this worker is from an older build, so the status is `Unsupported`.
  Expected<OwnedModule> parsed = parse();
  if (!recordFailure(parsed.takeError(), Status::Unsupported, sample)) {
    module = parsed->release();
    runVariant(readVariant(spelling), sample);
  }
  printResults(out, results);
  (out << '\0').flush();
}

int WorkerInput::runByHand(StringRef spelling) {
  PreparedIr prepared = prepare();
  if (!prepared.ok()) {
    errs() << "slotbench-worker: " << prepared.message << "\n";
    return prepared.problem == PreparedIr::DoesNotParse ? 2 : 1;
  }
  Sample sample = {.cell = {sys::path::filename(flags.input).str(),
                            spelling.str(), prepared.counts.slots}};
  runVariant(readVariant(spelling), sample);
  if (!sample.ok()) {
    errs() << "slotbench-worker: " << sample.message << "\n";
    return sample.status == Status::Unsupported ? 2 : 1;
  }
  errs() << formatv("verified; {0:F0} slots left, {1:F0} block arguments\n",
                    sample.values[Metric::SlotsLeft].value_or(0),
                    sample.values[Metric::BlockArgs].value_or(0));
  return 0;
}

static void answerParts(const WorkerFlags &flags,
                        const mlir::DialectRegistry &registry,
                        raw_ostream &answers) {
  if (flags.parts.size() != flags.variants.size())
    orExit(fail("give one --part for each --variant"));
  // The forked processes share standard input. Since it is unbuffered, each
  // reads on from where the last one stopped.
  for (size_t index = 0; index < flags.parts.size(); ++index)
    runIsolated([&] {
      std::string bytes(flags.parts[index], '\0');
      setvbuf(stdin, nullptr, _IONBF, 0);
      bytes.resize(fread(bytes.data(), 1, bytes.size(), stdin));
      WorkerInput(flags, registry, {bytes, "<stdin>"})
          .answer(flags.variants[index], answers);
    });
}

static bool parseFlags(WorkerFlags &flags, MutableArrayRef<char *> arguments) {
  std::vector<char *> ours, theirs = {arguments[0]};
  for (char *argument : arguments)
    (StringRef(argument).starts_with("--benchmark_") ? theirs : ours)
        .push_back(argument);
  int count = int(theirs.size());
  benchmark::Initialize(&count, theirs.data());
  cl::HideUnrelatedOptions(flags.category);
  return !benchmark::ReportUnrecognizedArguments(count, theirs.data()) &&
         cl::ParseCommandLineOptions(
             int(ours.size()), ours.data(),
             "times one variant on one file, and takes any --benchmark_* flag",
             &errs());
}

int main(int argc, char **argv) {
  explainStackOverflow();
  WorkerFlags flags;
  if (!parseFlags(flags, {argv, size_t(argc)}))
    return 2;
  if (flags.reparse && !flags.setup.empty())
    orExit(fail("--reparse would undo --setup"));
  // What a user's pass prints must not mix with the answer.
  raw_fd_ostream answers(dup(STDOUT_FILENO), /*shouldClose=*/false);
  if (!flags.isByHand())
    dup2(STDERR_FILENO, STDOUT_FILENO);

  mlir::DialectRegistry registry;
  if (!flags.generic)
    orExit(
        registerDialects(registry, {flags.passPlugins, flags.dialectPlugins}));
  if (!flags.runningPass.empty())
    RunningPass::attach(flags.runningPass);
  std::string spelling = flags.variants.empty() ? "fused" : flags.variants[0];
  if (flags.task == Task::Serve) {
    runIsolated(
        [&] { orExit(serveCounts(readVariant(spelling), registry, answers)); });
  } else if (!flags.parts.empty()) {
    answerParts(flags, registry, answers);
  } else {
    auto file = MemoryBuffer::getFileOrSTDIN(flags.input);
    if (!file)
      orExit(createFileError(flags.input, file.getError()));
    WorkerInput input(flags, registry, **file);
    if (flags.isByHand())
      return input.runByHand(spelling);
    input.answer(spelling, answers);
  }
  // Static destructors would only lengthen each sample.
  _exit(0);
}
