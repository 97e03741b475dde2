// Gets IR from a built-in generator, a file, a template or a user's program.

#include "bench/measure/Source.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"
#include "bench/support/Installation.h"
#include "bench/support/Shell.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

static constexpr uint64_t kMaxFileBytes = uint64_t(1) << 30;
static constexpr uint64_t kMaxTemplateBytes = 16 << 20;
/// The most that a generator or a template may print for one size.
static constexpr size_t kMaxPrintedBytes = size_t(256) << 20;

std::string slotbench::describeSource(const Workload &workload, uint64_t size) {
  if (workload.isFile())
    return workload.path;
  if (workload.isGenerator())
    return formatv("generator '{0}' at size {1}", workload.generator, size);
  return formatv("{0} at size {1}",
                 workload.isFamily() ? workload.name : workload.path, size);
}

static Error failAt(const Workload &workload, uint64_t size,
                    const Twine &cause) {
  return fail("{0}: {1}", describeSource(workload, size), cause.str());
}

static StringRef dropByteOrderMark(StringRef bytes) {
  bytes.consume_front(kByteOrderMark);
  return bytes;
}

static Expected<std::string> readNonEmptyFile(StringRef path,
                                              uint64_t maxBytes) {
  auto file = readFile(path, maxBytes);
  if (!file)
    return file.takeError();
  StringRef contents = dropByteOrderMark((*file)->getBuffer());
  if (contents.trim().empty())
    return fail("{0}: the file is empty", path);
  return contents.str();
}

static Expected<std::string> generateFamily(const Workload &workload,
                                            uint64_t size) {
  std::string text;
  raw_string_ostream out(text);
  if (Error error = generate(specOf(workload, size), out))
    return error;
  return text;
}

static std::string describeFailure(const ProcessResult &result,
                                   const Limits &limits) {
  if (result.ending == ProcessResult::Flooded)
    return formatv("it flooded its output, past the limit of {0} MiB",
                   kMaxPrintedBytes >> 20);
  return "it " + describeEnding(result, limits);
}

static Expected<std::string> runGenerator(const Workload &workload,
                                          uint64_t size, const Limits &limits) {
  ProcessRequest request = {.limits = limits,
                            .maxOutputBytes = kMaxPrintedBytes};
  if (Error error = splitCommand(workload.generator).moveInto(request.argv))
    return error;
  for (std::string &word : request.argv)
    word = join(split(word, kSizePlaceholder), utostr(size));
  Expected<ProcessResult> result = runProcess(request);
  if (!result)
    return failAt(workload, size, toString(result.takeError()));
  if (!result->succeeded())
    return failAt(workload, size, describeFailure(*result, limits));
  StringRef output = dropByteOrderMark(result->output);
  if (output.trim().empty())
    return failAt(workload, size,
                  "it printed no IR to standard output, and " +
                      describeEnding(*result, limits));
  return output.str();
}

static Expected<std::vector<std::string>>
renderTemplate(const Workload &workload, ArrayRef<uint64_t> sizes,
               const Limits &limits) {
  Expected<std::string> text =
      readNonEmptyFile(workload.path, kMaxTemplateBytes);
  if (!text)
    return text.takeError();
  RestartingProcess renderer([&](std::string &input) {
    input = *text;
    // -I keeps the user's folder and environment from shadowing a module, and
    // -B keeps Python from writing into the installation.
    ProcessRequest request = {.argv = {getPython().str(), "-I", "-B",
                                       Installation::current().getRenderer()},
                              .limits = limits,
                              .maxOutputBytes = kMaxPrintedBytes};
    for (uint64_t size : sizes)
      request.argv.push_back(utostr(size));
    return request;
  });
  std::vector<std::string> sources;
  for (uint64_t size : sizes) {
    // The renderer prints the IR of each size with a null byte after it.
    size_t searched = 0;
    if (Error error = renderer.await([&](ProcessResult &streams) {
          size_t end = streams.output.find(
              '\0', std::exchange(searched, streams.output.size()));
          if (end == std::string::npos)
            return false;
          sources.push_back(streams.output.substr(0, end));
          streams.output.erase(0, end + 1);
          return true;
        }))
      return error;
    if (const ProcessResult &death = renderer.getDeath(); !renderer.isRunning())
      return failAt(workload, size,
                    death.ending == ProcessResult::Exited
                        ? StringRef(death.errors).trim().str()
                        : describeFailure(death, limits));
    if (StringRef(sources.back()).trim().empty())
      return failAt(workload, size, "the template gives no IR");
  }
  return sources;
}

Expected<std::string> slotbench::readSource(const Workload &workload,
                                            uint64_t size,
                                            const Limits &limits) {
  if (workload.isFamily())
    return generateFamily(workload, size);
  if (workload.isGenerator())
    return runGenerator(workload, size, limits);
  if (workload.isFile())
    return readNonEmptyFile(workload.path, kMaxFileBytes);
  auto sources = renderTemplate(workload, size, limits);
  if (!sources)
    return sources.takeError();
  return std::move(sources->front());
}

Expected<std::vector<std::string>>
slotbench::readSources(const Workload &workload, ArrayRef<uint64_t> sizes,
                       const Limits &limits) {
  if (workload.isTemplate())
    return renderTemplate(workload, sizes, limits);
  std::vector<std::string> sources;
  for (uint64_t size : sizes)
    if (Error error =
            readSource(workload, size, limits).moveInto(sources.emplace_back()))
      return error;
  return sources;
}
