// Builds a tool's command line, and works out from how it ended what happened.

#include "bench/measure/Tool.h"
#include "bench/measure/Failure.h"
#include "bench/measure/TimingReport.h"

#include "llvm/ADT/StringExtras.h"

#include <map>
#include <mutex>

using namespace llvm;
using namespace slotbench;

ProcessRequest slotbench::makeToolRequest(const VariantSpec &variant,
                                          StringRef ir, const Limits &limits) {
  ProcessRequest request = {variant.command, ir, limits};
  request.argv.insert(request.argv.end(),
                      {"--mlir-disable-threading", "--verify-each=false"});
  // Merges can make honest output many times as long as the input.
  request.maxOutputBytes += 32 * ir.size();
  return request;
}

static std::string quoteStart(StringRef output) {
  std::string text;
  raw_string_ostream out(text);
  printEscapedString(output.trim().split('\n').first.take_front(80), out);
  return text;
}

ToolRun slotbench::runTool(const VariantSpec &variant, StringRef ir,
                           const Limits &limits) {
  ProcessRequest request = makeToolRequest(variant, ir, limits);
  request.argv.insert(request.argv.end(),
                      {"--mlir-timing", "--mlir-timing-display=tree"});
  Expected<ProcessResult> ended = runProcess(request);
  if (!ended)
    return {Status::Crash, toString(ended.takeError())};

  std::optional<TimingReport> report = parseTimingReport(ended->errors);
  if (report) // The report would crowd the diagnostics out of a message.
    ended->errors.resize(report->preamble.size());
  auto failed = [&](Status status, const Twine &what) -> ToolRun {
    return {status, (variant.command.front() + " " + what).str()};
  };

  if (!ended->succeeded()) {
    bool stoppedAtParsing =
        ended->ending == ProcessResult::Exited && report && !report->passes;
    return failed(stoppedAtParsing ? Status::Unsupported : failureOf(*ended),
                  describeEnding(*ended, limits));
  }
  if (StringRef(ended->output).trim().empty())
    return failed(Status::InvalidIr, "printed no IR to standard output, and " +
                                         describeEnding(*ended, limits));
  if (!report)
    return failed(Status::InvalidIr,
                  "printed no text report for --mlir-timing; its output "
                  "begins '" +
                      quoteStart(ended->output) + "', and it " +
                      describeEnding(*ended, limits));
  if (!report->passes)
    return failed(Status::Unsupported,
                  "ran no pass; add one to its command, such as --mem2reg");
  return {.output = std::move(ended->output),
          .passSeconds = report->passSeconds,
          .peakRssBytes = ended->peakRssBytes};
}

static std::string askVersion(std::vector<std::string> command,
                              const Limits &limits) {
  command.emplace_back("--version");
  std::optional<ProcessResult> ended = expectedToOptional(runProcess(
      {.argv = std::move(command), .limits = limits, .maxOutputBytes = 65536}));
  if (!ended || !ended->succeeded())
    return "";
  for (StringRef line : split(ended->output, '\n'))
    if (line.contains_insensitive("version"))
      return line.trim().take_front(200).str();
  return "";
}

std::string slotbench::getToolVersion(const VariantSpec &variant,
                                      const Limits &limits) {
  static std::mutex mutex;
  static std::map<std::vector<std::string>, std::string> known;
  std::scoped_lock lock(mutex);
  auto [entry, isNew] = known.try_emplace(variant.command);
  if (isNew)
    entry->second = askVersion(variant.command, limits);
  return entry->second;
}
