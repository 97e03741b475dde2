// A libFuzzer target for the readers that we wrote. The first byte of an input
// picks the reader. A reader may refuse anything, but must not crash, and what
// it accepts must be fit for the code that comes after it.

#include "bench/measure/TimingReport.h"
#include "bench/output/RankedTable.h"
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
  printRankedTable(nulls(), *results);
  consumeError(mergeResults({{"in", *results}}).takeError());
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
