// Generates or reads an input, and has a worker import, set up and check it.

#include "bench/measure/Input.h"
#include "bench/measure/WorkerCall.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace slotbench;

static constexpr uint64_t kMaxFileBytes = uint64_t(1) << 30;

Expected<std::string> slotbench::readSource(const Workload &workload,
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
  Input input = {.workload = workload,
                 .slots = size,
                 .hash = hashSource(*source, workload.setup)};

  bool isLlvm = formatOfPath(workload.path) == InputFormat::Llvm;
  input.isAsWritten = !isLlvm && workload.setup.empty();
  std::vector<std::string> arguments = {"--prepare", "--emit=bytecode",
                                        "--setup=" + workload.setup};
  if (isLlvm)
    arguments.emplace_back("--llvm-input");
  auto [sample, bytecode] = callWorkerForChore(arguments, *source, plan);
  if (!sample.ok()) {
    input.unreadable = nameTheSource(workload, sample.message);
    if (!input.isAsWritten || !workload.isFile() || !hasTool(group))
      return fail("{0}", input.unreadable);
  }
  input.bytecode = std::move(bytecode);
  input.ops = uint64_t(sample.values[Metric::Ops].value_or(0));
  if (workload.isFile())
    input.slots = uint64_t(sample.values[Metric::SlotsLeft].value_or(0));
  input.setupNanoseconds = sample.values[Metric::SetupTime];

  if (input.isAsWritten)
    input.source = std::move(*source);
  if (input.isAsWritten || !hasTool(group))
    return input;
  WorkerAnswer text =
      callWorkerForChore({"--prepare", "--emit=text"}, input.bytecode, plan);
  if (!text.sample.ok())
    return fail("{0}", nameTheSource(workload, text.sample.message));
  input.source = std::move(text.ir);
  return input;
}
