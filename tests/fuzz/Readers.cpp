// A libFuzzer target for the readers that we wrote. The first byte of an input
// picks the reader. A reader may refuse anything, but must not crash, and what
// it accepts must be fit for the code that comes after it.

#include "bench/analysis/Compare.h"
#include "bench/measure/TimingReport.h"
#include "bench/output/Export.h"
#include "bench/output/RankedTable.h"
#include "bench/output/VerdictOutput.h"
#include "bench/plan/Plan.h"
#include "bench/plan/Sharding.h"
#include "bench/results/Merge.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Files.h"

#include "llvm/Support/FileUtilities.h"

using namespace llvm;
using namespace slotbench;

static void require(bool holds, const char *property) {
  if (!holds)
    report_fatal_error(property);
}

static void useResults(const Results &results) {
  printRankedTable(nulls(), results);
  for (const ExportFormat &format : kExportFormats)
    format.print(nulls(), summarize(results));
  consumeError(mergeResults({{"in", results}}).takeError());
  if (auto verdict = expectedToOptional(compareRuns(results, results)))
    for (const VerdictFormat &format : kVerdictFormats)
      format.print(nulls(), *verdict);
}

static void readAsResults(StringRef text) {
  std::optional<Results> results = expectedToOptional(parseResults(text, "in"));
  if (!results)
    return;
  std::string printed;
  raw_string_ostream out(printed);
  printResults(out, *results);
  Expected<Results> again = parseResults(printed, "out");
  if (!again)
    report_fatal_error(again.takeError());
  require(again->samples.size() == results->samples.size(),
          "writing results keeps every row");
  useResults(*results);
}

static void readAsSuite(StringRef text) {
  // A suite names folders to search, and none may lead out of the working one.
  for (StringRef escape : {"\"/", "..", "~", "\\"})
    if (text.contains(escape))
      return;
  const char *path = "fuzzed-suite.json";
  FileRemover remover(path);
  cantFail(writeFile(path, [&](raw_ostream &out) { out << text; }));
  if (std::optional<Plan> plan = expectedToOptional(makePlan({.suite = path})))
    keepShard(*plan, {1, 2});
}

static void readAsTimingReport(StringRef text) {
  std::optional<TimingReport> report = parseTimingReport(text);
  if (report && report->passes)
    require(report->passSeconds > 0 && std::isfinite(report->passSeconds),
            "passes take some time");
}

static void readAsVariant(StringRef text) {
  std::optional<VariantSpec> variant = expectedToOptional(parseVariant(text));
  if (!variant)
    return;
  require(!variant->label.empty() && !StringRef(variant->label).contains('/'),
          "a label is one part of a row's name");
  require(cantFail(parseVariant(variant->spelling)).label == variant->label,
          "a variant's spelling gives it back");
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  StringRef text = toStringRef(ArrayRef(data, size));
  if (text.consume_front("R"))
    readAsResults(text);
  else if (text.consume_front("S"))
    readAsSuite(text);
  else if (text.consume_front("T"))
    readAsTimingReport(text);
  else if (text.consume_front("V"))
    readAsVariant(text);
  return 0;
}

extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

/// Most changes of bytes break JSON's syntax and get no further, so half of the
/// time this puts an extreme in place of one value instead.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size,
                                          size_t maxSize, unsigned seed) {
  static constexpr StringLiteral extremes[] = {"0",
                                               "-1",
                                               "0.5",
                                               "1e-320",
                                               "1e308",
                                               "4294967296",
                                               "18446744073709551615",
                                               "NaN",
                                               "null",
                                               "true",
                                               "[]",
                                               "{}",
                                               R"("")",
                                               R"("a/b")",
                                               R"("\u0000")"};
  std::minstd_rand random(seed);
  std::string text = toStringRef(ArrayRef(data, size)).str();
  size_t colon = text.find("\":", random() % (size + 1));
  size_t end = text.find_first_of(",}\n", colon);
  if (random() % 2 || end == std::string::npos)
    return LLVMFuzzerMutate(data, size, maxSize);
  text.replace(colon + 2, end - colon - 2,
               extremes[random() % std::size(extremes)].str());
  text.resize(std::min(text.size(), maxSize));
  copy(text, data);
  return text.size();
}
