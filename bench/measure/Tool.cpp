// Runs an external mlir-opt-like tool, and works out whether and why it failed.

#include "bench/measure/Tool.h"
#include "bench/measure/Failure.h"
#include "bench/measure/TimingReport.h"
#include "bench/support/Memo.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

ProcessRequest slotbench::makeToolRequest(ArrayRef<std::string> command,
                                          StringRef ir, const Limits &limits,
                                          ArrayRef<std::string> options) {
  ProcessRequest request = {command, ir, limits};
  append_values(request.argv, "--mlir-disable-threading",
                "--verify-each=false");
  append_range(request.argv, options);
  // Block arguments can make a correct output many times as long as the input.
  request.maxOutputBytes += 32 * ir.size();
  return request;
}

ProcessResult slotbench::askTool(ArrayRef<std::string> command, StringRef ir,
                                 const Limits &limits,
                                 ArrayRef<std::string> options) {
  Expected<ProcessResult> ended =
      runProcess(makeToolRequest(command, ir, limits, options));
  if (!ended)
    return {.code = 127, .errors = toString(ended.takeError())};
  return std::move(*ended);
}

ProcessResult slotbench::printGenericForm(const VariantSpec &variant,
                                          StringRef ir, const Limits &limits) {
  return askTool(variant.command, ir, limits,
                 {"--mlir-debug-counter=pass-execution-count=0",
                  "--mlir-print-op-generic"});
}

static std::string quoteStart(StringRef output) {
  std::string text;
  raw_string_ostream out(text);
  printEscapedString(output.trim().split('\n').first.take_front(80), out);
  return text;
}

ToolRun slotbench::runTool(const VariantSpec &variant, StringRef ir,
                           const Limits &limits) {
  Expected<ProcessResult> ended = runProcess(
      makeToolRequest(variant.command, ir, limits,
                      {"--mlir-timing", "--mlir-timing-display=tree"}));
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
          .passes = std::move(report->byPass),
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
  static Memo<std::vector<std::string>, std::string> versions;
  return versions.get(variant.command,
                      [&] { return askVersion(variant.command, limits); });
}

uint64_t slotbench::getEmptyRssBytes(const VariantSpec &variant,
                                     const Limits &limits) {
  static Memo<std::vector<std::string>, uint64_t> peaks;
  return peaks.get(variant.command, [&] {
    return askTool(variant.command, kEmptyModule, limits,
                   {"--mlir-timing", "--mlir-timing-display=tree"})
        .peakRssBytes;
  });
}
