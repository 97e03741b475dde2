// slotbench-worker: does one task on one module, and ends. The harness starts
// it for each sample. By hand, for a profiler, it is a Google Benchmark
// program:
//
//   slotbench-worker --variant=fused --benchmark_min_time=2 input.mlir
//
// With --metric, --prepare or --try it answers on standard output with a
// results file of one row, a null byte, and the IR if --emit asks for it.

#include "bench/ir/LargeStack.h"
#include "bench/plan/Plan.h"
#include "bench/plan/Probes.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Errors.h"
#include "bench/worker/Tasks.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

#include <benchmark/benchmark.h>

#include <thread>
#include <unistd.h>

using namespace llvm;
using namespace slotbench;

namespace {

enum class Emit { Nothing, Text, Bytecode };

struct Flags {
  cl::OptionCategory group{"Worker options, beside --benchmark_*"};
  cl::opt<std::string> input{cl::Positional, cl::desc("FILE"), cl::init("-"),
                             cl::cat(group)};
  cl::opt<bool> isLlvm{"llvm-input", cl::desc("Standard input is LLVM IR"),
                       cl::cat(group)};
  cl::opt<std::string> variant{"variant", cl::init("upstream"),
                               cl::desc("NAME or LABEL=pipeline:PASSES"),
                               cl::cat(group)};
  cl::list<std::string> passPlugins{
      "load-pass-plugin", cl::desc("A library of passes"), cl::cat(group)};
  cl::list<std::string> dialectPlugins{
      "load-dialect-plugin", cl::desc("A library of dialects"), cl::cat(group)};
  cl::opt<std::string> setup{
      "setup", cl::desc("A pipeline to run before promotion"), cl::cat(group)};
  cl::opt<std::string> metric{
      "metric", cl::desc("Take one sample of this metric"), cl::cat(group)};
  cl::opt<double> seconds{"seconds", cl::desc("How long a sample iterates"),
                          cl::init(0.1), cl::cat(group)};
  cl::opt<bool> prepare{"prepare", cl::desc("Only check, set up and count"),
                        cl::cat(group)};
  cl::opt<bool> onlyTry{"try", cl::desc("Only see that the variant exists"),
                        cl::cat(group)};
  cl::opt<Emit> emit{
      "emit", cl::desc("The form in which --prepare passes the module on"),
      cl::values(clEnumValN(Emit::Text, "text", "MLIR"),
                 clEnumValN(Emit::Bytecode, "bytecode", "MLIR bytecode")),
      cl::init(Emit::Nothing), cl::cat(group)};

  bool isByHand() const { return metric.empty() && !prepare && !onlyTry; }
};

} // namespace

static const ExitOnError orExit("slotbench-worker: ", 2);

static ProbeFunction findProbeFunction(const Flags &flags) {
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

static int work(const Flags &flags, const mlir::DialectRegistry &registry,
                const VariantSpec &variant, raw_ostream &answer) {
  auto file = MemoryBuffer::getFileOrSTDIN(flags.input);
  if (!file)
    orExit(createFileError(flags.input, file.getError()));
  // Freeing a large module would take longer than promoting it.
  auto &context =
      *new mlir::MLIRContext(registry, mlir::MLIRContext::Threading::DISABLED);

  Results results;
  Sample &sample = results.samples.emplace_back();
  sample.cell = {sys::path::filename(flags.input).str(), variant.body};
  mlir::ModuleOp module = readInput(
      (*file)->getBuffer(),
      formatOfPath(flags.input)
          .value_or(flags.isLlvm ? InputFormat::Llvm : InputFormat::Mlir),
      (*file)->getBufferIdentifier(), context, sample);
  // The harness measures only what it has had prepared.
  if (module && flags.metric.empty()) {
    prepareModule(module, flags.setup, sample);
    sample.cell.slots = uint64_t(sample.values[Metric::SlotsLeft].value_or(0));
  }
  if (sample.ok() && flags.onlyTry)
    tryVariant(module, variant, sample);
  else if (sample.ok() && !flags.prepare)
    measureModule(module, variant, findProbeFunction(flags), flags.seconds,
                  sample);

  if (flags.isByHand())
    return reportByHand(sample);
  printResults(answer, results);
  answer << '\0';
  if (sample.ok())
    emitModule(module, flags.emit, answer);
  answer.flush();
  return 0;
}

int main(int argc, char **argv) {
  Flags flags;
  cl::HideUnrelatedOptions(flags.group);
  benchmark::Initialize(&argc, argv, [] { cl::PrintHelpMessage(); });
  if (!cl::ParseCommandLineOptions(argc, argv, "", &errs()))
    return 2;
  VariantSpec variant = orExit(parseVariant(flags.variant));
  if (variant.kind == VariantSpec::Tool || !variant.installation.empty())
    orExit(fail("'{0}' runs in another program", variant.spelling));

  // What a user's pass prints must not mix with the answer.
  raw_fd_ostream answer(dup(STDOUT_FILENO), /*shouldClose=*/false);
  if (!flags.isByHand())
    dup2(STDERR_FILENO, STDOUT_FILENO);

  mlir::DialectRegistry registry;
  orExit(registerDialects(registry, {flags.passPlugins, flags.dialectPlugins}));

  int code = 0;
  auto task = [&] { code = work(flags, registry, variant, answer); };
  // Instruction counts depend on addresses, through hash tables. A new thread
  // has a new heap and stack, whose addresses owe nothing to the lengths of
  // paths or to the environment.
  const Probe *probe = findProbe(flags.metric);
  if (probe && probe->host == Probe::Callgrind)
    std::thread(task).join();
  else
    task();
  // Static destructors would only lengthen each sample.
  if (!flags.isByHand())
    _exit(code);
  return code;
}
