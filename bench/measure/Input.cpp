// Generates or reads an input, and has a worker import, set up and check it.

#include "bench/measure/Input.h"
#include "bench/measure/WorkerCall.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace slotbench;

static constexpr uint64_t kMaxFileBytes = uint64_t(1) << 30;

/// The limits of a plan are meant for promotion. A tight one must not make a
/// sound input look malformed.
static WorkerAnswer callForInput(std::vector<std::string> arguments,
                                 StringRef bytes, const Plan &plan,
                                 StringRef installation = "") {
  constexpr double slowBytesPerSecond = 2e6;
  const Limits plain = Plan().limits;
  return callWorker(
      {.arguments = std::move(arguments),
       .input = bytes,
       .plugins = plan.plugins,
       .limits = {std::max(plan.limits.timeoutSeconds, plain.timeoutSeconds),
                  std::max(plan.limits.memoryBytes, plain.memoryBytes)},
       .installation = installation,
       .extraSeconds = double(bytes.size()) / slowBytesPerSecond});
}

static IrCounts countsOf(const Sample &sample) {
  auto get = [&](Metric metric) {
    return uint64_t(sample.values[metric].value_or(0));
  };
  return {get(Metric::Ops), get(Metric::SlotsLeft), get(Metric::BlockArgs)};
}

static Expected<std::string> readSource(const Workload &workload,
                                        uint64_t size) {
  std::string bytes;
  if (!workload.isFile()) {
    raw_string_ostream out(bytes);
    if (Error error = generate(specOf(workload, size), out))
      return error;
    return bytes;
  }
  auto file = readFile(workload.path, kMaxFileBytes);
  if (!file)
    return file.takeError();
  StringRef contents = (*file)->getBuffer();
  contents.consume_front(kByteOrderMark);
  if (contents.trim().empty())
    return fail("{0}: the file is empty", workload.path);
  return contents.str();
}

/// Line endings, indentation and empty lines leave the hash of text as it is.
static std::string hashSource(StringRef source, StringRef setup) {
  uint64_t hash = 0;
  auto mix = [&](StringRef part) {
    if (!part.empty())
      hash = hash * 0x9e3779b97f4a7c15 + xxh3_64bits(part);
  };
  mix(setup);
  if (source.contains('\0'))
    mix(source);
  else
    for (StringRef lines : split(source, '\r'))
      for (StringRef line : split(lines, '\n'))
        mix(line.trim());
  return utohexstr(hash, /*LowerCase=*/true, /*Width=*/16);
}

/// The worker knows the file as standard input, so that its path cannot reach
/// the locations in the IR, and through them the counts.
static std::string nameTheSource(const Workload &workload, StringRef message) {
  StringRef name = workload.isFile() ? workload.path : workload.name;
  if (message.consume_front("<stdin>:"))
    return (name + ":" + message).str();
  return (name + ": " + message).str();
}

static bool hasTool(const Group &group) {
  return any_of(group.variants, [](const VariantSpec &variant) {
    return variant.kind == VariantSpec::Tool;
  });
}

Expected<Input> slotbench::prepareInput(const Group &group, uint64_t size,
                                        const Plan &plan) {
  const Workload &workload = group.workload;
  Expected<std::string> source = readSource(workload, size);
  if (!source)
    return source.takeError();
  Input input = {workload, size, {}, hashSource(*source, workload.setup)};

  bool isLlvm = formatOfPath(workload.path) == InputFormat::Llvm;
  input.isAsWritten = !isLlvm && workload.setup.empty();
  std::vector<std::string> arguments = {"--prepare", "--emit=bytecode",
                                        "--setup=" + workload.setup};
  if (isLlvm)
    arguments.emplace_back("--llvm-input");
  auto [sample, bytecode] = callForInput(arguments, *source, plan);
  if (!sample.ok()) {
    input.unreadable = nameTheSource(workload, sample.message);
    if (!input.isAsWritten || !workload.isFile() || !hasTool(group))
      return fail("{0}", input.unreadable);
  }
  input.bytecode = std::move(bytecode);
  input.counts = countsOf(sample);
  if (workload.isFile())
    input.slots = input.counts.slots;
  if (std::optional<double> nanoseconds = sample.values[Metric::SetupTime])
    input.setupSeconds = *nanoseconds * 1e-9;

  if (input.isAsWritten)
    input.source = std::move(*source);
  if (input.isAsWritten || !hasTool(group))
    return input;
  WorkerAnswer text =
      callForInput({"--prepare", "--emit=text"}, input.bytecode, plan);
  if (!text.sample.ok())
    return fail("{0}", nameTheSource(workload, text.sample.message));
  input.source = std::move(text.ir);
  return input;
}

static Error checkVariant(const VariantSpec &variant, const Plan &plan) {
  Sample sample = callForInput({"--try", variantArgument(variant)}, "", plan,
                               variant.installation)
                      .sample;
  if (sample.ok())
    return Error::success();
  return fail("{0}: {1}", variant.label, sample.message);
}

Error slotbench::checkVariants(const Plan &plan) {
  if (is_contained(plan.metrics, "instructions") &&
      !sys::findProgramByName("valgrind"))
    return fail("the metric 'instructions' needs valgrind, which is not in "
                "PATH");
  std::map<std::string, VariantSpec> doubtful;
  if (!pluginArguments(plan.plugins).empty())
    doubtful[""] = {.label = "plugins", .body = "clone"};
  for (const Group &group : plan.groups) {
    if (const std::string &setup = group.workload.setup; !setup.empty())
      doubtful[setup] = {VariantSpec::Pipeline, "setup", "", setup};
    for (const VariantSpec &variant : group.variants)
      if (variant.kind == VariantSpec::Pipeline ||
          !variant.installation.empty())
        doubtful[variant.spelling] = variant;
  }
  for (const VariantSpec &variant : make_second_range(doubtful))
    if (Error error = checkVariant(variant, plan))
      return error;
  return Error::success();
}

Expected<Inspection> slotbench::inspectIr(StringRef bytes, const Plan &plan) {
  Sample sample = callForInput({"--prepare"}, bytes, plan).sample;
  if (sample.ok())
    return Inspection{Inspection::Valid, "", countsOf(sample)};
  if (sample.status == Status::Unsupported)
    return Inspection{Inspection::Unparsable, sample.message};
  if (sample.status == Status::InvalidIr)
    return Inspection{Inspection::Invalid, sample.message};
  return fail("{0}", sample.message);
}
