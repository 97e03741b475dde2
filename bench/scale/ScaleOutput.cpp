// Prints the result of `scale`: a row for each pass, and then the functions to
// blame for each pass that is steep, that is, grows faster than is allowed.

#include "bench/scale/ScaleOutput.h"
#include "bench/output/Table.h"
#include "bench/support/Format.h"
#include "bench/support/Json.h"
#include "bench/support/Text.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

/// If the table has more rows, linear passes are counted instead of listed.
static constexpr size_t kMostRowsInFull = 20;
/// If more passes are too steep, only one function is blamed for each.
static constexpr size_t kMostCausesInFull = 4;
static constexpr size_t kNearestCallers = 3;
static constexpr size_t kMaxDetailBytes = 400;

static bool isPlainlyLinear(const Finding &finding) {
  return finding.kind == FindingKind::Same && finding.functions.empty() &&
         finding.growth == nameOf(GrowthClass::Linear);
}

/// Returns a call chain without namespaces, and without its middle if long.
static std::string describePath(const Finding &finding,
                                ArrayRef<std::string> callers) {
  std::string text = finding.pass;
  for (auto [index, caller] : enumerate(callers)) {
    size_t fromEnd = callers.size() - index;
    if (index > 0 && fromEnd > kNearestCallers) {
      text += StringRef(text).ends_with("...") ? "" : " > ...";
      continue;
    }
    SmallVector<StringRef> scopes;
    StringRef(caller).split(scopes, "::");
    if (caller != "..." || !StringRef(text).ends_with("..."))
      text += " > " + join(ArrayRef(scopes).take_back(2), "::");
  }
  return text;
}

/// Returns lines, for a fixed-width font, that name the steep functions.
static std::vector<std::string> describeCauses(const Finding &finding,
                                               bool isBrief) {
  std::vector<std::string> lines;
  for (const FunctionGrowth &function : finding.functions) {
    lines.push_back(
        formatv("n^{0:F2} {1,7}  {2}", function.exponent.value_or(0),
                formatLargeCount(double(function.after)), function.name));
    if (isBrief)
      break;
    if (!function.callPath.empty())
      lines.push_back(std::string(16, ' ') + "called from " +
                      describePath(finding, function.callPath));
  }
  if (!finding.command.empty())
    lines.push_back("To reproduce: " + finding.command);
  return lines;
}

/// `scale` has no base to compare with, so its counts have their own words.
static std::string describeCounts(const Verdict &verdict) {
  static constexpr StringLiteral kWords[] = {
      "too steep or failed", "inconclusive", "not measured",
      "less steep than expected", "within the limit"};
  std::vector<std::string> counts;
  for (FindingKind kind : kFindingKinds)
    if (size_t count = verdict.count(kind))
      counts.push_back(
          formatv("{0:N} {1}", count, kWords[std::to_underlying(kind)]));
  return join(counts, ", ");
}

static void print(raw_ostream &out, const Verdict &verdict, bool isMarkdown) {
  auto paragraph = [&](const Twine &text) {
    out << "\n" << (isMarkdown ? markdownText : plainText)(text.str()) << "\n";
  };
  out << (isMarkdown ? "## " : "") << "slotbench: " << nameOf(verdict.overall())
      << " (" << describeCounts(verdict) << ")\n";

  Table table(
      {{"workload/pass"}, {"growth"}, {"exponent", Table::Right}, {""}});
  size_t hidden = 0;
  for (const Finding &finding : verdict.findings) {
    if (verdict.findings.size() > kMostRowsInFull && isPlainlyLinear(finding)) {
      ++hidden;
      continue;
    }
    bool isTooSteep = finding.after && finding.kind == FindingKind::Regression;
    table.add({finding.subject, finding.growth,
               describeValue(finding, finding.after),
               isTooSteep ? "STEEP" : ""},
              briefText(finding.detail, kMaxDetailBytes));
  }
  if (hidden < verdict.findings.size() && isMarkdown)
    table.printMarkdown(out << "\n");
  else if (hidden < verdict.findings.size())
    table.printText(out << "\n", 2);
  if (hidden)
    paragraph(formatv("{0:N} pairs of a workload and a pass are linear; "
                      "--format json lists all.",
                      hidden));
  for (const std::string &note : verdict.notes)
    paragraph(note);

  for (const Finding &finding : verdict.findings) {
    if (finding.kind != FindingKind::Regression)
      continue;
    paragraph(finding.subject +
              (finding.functions.empty() ? ":" : " is steep in:"));
    out << (isMarkdown ? "\n" : "");
    for (const std::string &line :
         describeCauses(finding, verdict.count(FindingKind::Regression) >
                                     kMostCausesInFull))
      out.indent(isMarkdown ? 4 : 2) << plainText(line) << "\n";
  }
}

void slotbench::printScaleText(raw_ostream &out, const Verdict &verdict) {
  print(out, verdict, /*isMarkdown=*/false);
}

void slotbench::printScaleMarkdown(raw_ostream &out, const Verdict &verdict) {
  print(out, verdict, /*isMarkdown=*/true);
}

void slotbench::printCurves(raw_ostream &out, ArrayRef<ScaleResult> results) {
  Json curves = Json::array();
  for (const ScaleResult &result : results)
    for (const PassResult &pass : result.passes)
      curves.push_back(
          {{"workload", result.workload.name},
           {"pass", pass.name},
           {"sizes", result.sizes},
           {"instructions", to_vector_of<uint64_t>(pass.curve.graph.total)}});
  out << dumpJson({{"curves", curves}}) << "\n";
}
