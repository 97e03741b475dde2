// slotbench-worker: does one task on one module, and ends. The harness starts
// it for each sample. By hand, for a profiler, it is a Google Benchmark
// program:
//
//   slotbench-worker --variant=fused --benchmark_min_time=2 input.mlir
//
// For the harness it answers on standard output: a results file of one row, a
// null byte, and the IR if --emit asks for it. With --part it answers once for
// each part, so that Valgrind's start-up is paid once. CountSteps.h describes
// --serve.

#include "bench/ir/LargeStack.h"
#include "bench/plan/Plan.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Errors.h"
#include "bench/support/RunningPass.h"
#include "bench/worker/CountSteps.h"
#include "bench/worker/Flags.h"
#include "bench/worker/Isolation.h"
#include "bench/worker/Tasks.h"

#include "mlir/Bytecode/BytecodeWriter.h"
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

static void emitModule(mlir::ModuleOp module, Emit form, raw_ostream &out) {
  onLargeStack([&] {
    if (form == Emit::Bytecode)
      std::ignore = mlir::writeBytecodeToFile(module, out);
    else if (form == Emit::Text)
      module->print(out,
                    mlir::OpPrintingFlags().assumeVerified().enableDebugInfo());
  });
}

static int reportByHand(const Sample &sample) {
  if (!sample.ok()) {
    errs() << "slotbench-worker: " << sample.message << "\n";
    return sample.status == Status::Unsupported ? 2 : 1;
  }
  errs() << formatv("verified; {0:F0} slots left, {1:F0} block arguments\n",
                    sample.values[Metric::SlotsLeft].value_or(0),
                    sample.values[Metric::BlockArgs].value_or(0));
  return 0;
}

static VariantSpec readVariant(StringRef spelling) {
  VariantSpec variant = orExit(parseVariant(spelling));
  if (variant.kind == VariantSpec::Tool || !variant.installation.empty())
    orExit(fail("'{0}' runs in another program", spelling));
  return variant;
}

static void runVariant(const WorkerFlags &flags, mlir::ModuleOp module,
                       ModuleSource source, const VariantSpec &variant,
                       Sample &sample) {
  if (flags.onlyTry)
    tryVariant(module, variant, sample);
  else if (flags.verifyEach)
    verifyEachPass(module, variant, sample);
  else if (flags.timeFunctions)
    timeFunctions(module, variant, sample);
  else
    measureModule(module, std::move(source), variant, findProbeFunction(flags),
                  flags.seconds, sample);
}

/// Returns the exit code.
static int work(const WorkerFlags &flags, const mlir::DialectRegistry &registry,
                StringRef spelling, MemoryBufferRef input,
                raw_ostream &answer) {
  // Freeing a large module would take longer than promoting it.
  auto &context =
      *new mlir::MLIRContext(registry, mlir::MLIRContext::Threading::DISABLED);
  context.allowUnregisteredDialects(flags.generic);
  InputFormat format =
      formatOfPath(flags.input)
          .value_or(flags.isLlvm ? InputFormat::Llvm : InputFormat::Mlir);

  Results results;
  Sample &sample = results.samples.emplace_back();
  sample.cell = {sys::path::filename(flags.input).str(), spelling.str()};
  mlir::ModuleOp module = readInput(
      input.getBuffer(), format, input.getBufferIdentifier(), context, sample);
  if (module && flags.generic) {
    countGenericModule(module, sample);
  } else if (module && !flags.isPrepared()) {
    prepareModule(module, flags.setup, sample);
    sample.cell.slots = uint64_t(sample.values[Metric::SlotsLeft].value_or(0));
  }
  ModuleSource source;
  if (flags.reparse)
    source = [&, first = module]() mutable -> OwnedModule {
      return first ? std::exchange(first, nullptr)
                   : orExit(parseModule(input.getBuffer(), format,
                                        input.getBufferIdentifier(), context));
    };
  if (sample.ok() && !flags.prepare && !flags.generic)
    runVariant(flags, module, source, readVariant(spelling), sample);
  std::string functions;
  if (raw_string_ostream out(functions);
      sample.ok() && flags.emit == Emit::Functions)
    emitFunctions(module, out, sample);

  if (flags.isByHand())
    return reportByHand(sample);
  printResults(answer, results);
  answer << '\0' << functions;
  if (sample.ok())
    emitModule(module, flags.emit, answer);
  answer.flush();
  return 0;
}

static StringRef firstVariant(const WorkerFlags &flags) {
  return flags.variants.empty() ? "fused" : StringRef(flags.variants[0]);
}

static int workOnFile(const WorkerFlags &flags,
                      const mlir::DialectRegistry &registry,
                      raw_ostream &answer) {
  auto file = MemoryBuffer::getFileOrSTDIN(flags.input);
  if (!file)
    orExit(createFileError(flags.input, file.getError()));
  return work(flags, registry, firstVariant(flags), **file, answer);
}

static int workOnParts(const WorkerFlags &flags,
                       const mlir::DialectRegistry &registry,
                       raw_ostream &answer) {
  if (flags.parts.size() != flags.variants.size())
    orExit(fail("give one --part for each --variant"));
  // The copies share standard input. Unbuffered, each reads on from where the
  // last one stopped.
  for (size_t index = 0; index < flags.parts.size(); ++index)
    runIsolated([&] {
      std::string bytes(flags.parts[index], '\0');
      setvbuf(stdin, nullptr, _IONBF, 0);
      bytes.resize(fread(bytes.data(), 1, bytes.size(), stdin));
      work(flags, registry, flags.variants[index], {bytes, "<stdin>"}, answer);
    });
  return 0;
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
  raw_fd_ostream answer(dup(STDOUT_FILENO), /*shouldClose=*/false);
  if (!flags.isByHand())
    dup2(STDERR_FILENO, STDOUT_FILENO);

  mlir::DialectRegistry registry;
  if (!flags.generic)
    orExit(
        registerDialects(registry, {flags.passPlugins, flags.dialectPlugins}));
  if (!flags.runningPass.empty())
    RunningPass::attach(flags.runningPass);
  int code = 0;
  if (flags.serve)
    runIsolated([&] {
      orExit(serveCounts(readVariant(firstVariant(flags)), registry, answer));
    });
  else if (flags.parts.empty())
    code = workOnFile(flags, registry, answer);
  else
    code = workOnParts(flags, registry, answer);
  // Static destructors would only lengthen each sample.
  if (!flags.isByHand())
    _exit(code);
  return code;
}
