// A verdict as text and as Markdown. Both have one outline, and differ in how
// each piece is set.

#include "bench/output/FindingSummary.h"
#include "bench/output/Table.h"
#include "bench/output/VerdictOutput.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

/// Keeps a page readable, and within what a pull request's comment may hold.
static constexpr size_t kMaxRows = 40;
/// Under the summary of a cause, a few rows are enough as examples.
static constexpr size_t kMaxRowsOfCause = 5;
static constexpr size_t kMaxSections = 20;
static constexpr size_t kMaxDetailBytes = 240;

namespace {

struct Style {
  void (*title)(raw_ostream &, StringRef);
  void (*heading)(raw_ostream &, StringRef);
  void (*paragraph)(raw_ostream &, StringRef);
  void (*table)(raw_ostream &, const Table &);
  void (*code)(raw_ostream &, ArrayRef<std::string> lines);
};

void printLine(raw_ostream &out, StringRef text) {
  out << plainText(text) << "\n";
}

const Style kText = {
    printLine,
    [](raw_ostream &out, StringRef text) { printLine(out << "\n", text); },
    [](raw_ostream &out, StringRef text) { printLine(out << "  ", text); },
    [](raw_ostream &out, const Table &table) { table.printText(out, 2); },
    [](raw_ostream &out, ArrayRef<std::string> lines) {
      for (const std::string &line : lines)
        printLine(out.indent(4), line);
    }};

const Style kMarkdown = {[](raw_ostream &out, StringRef text) {
                           out << "## " << markdownText(text) << "\n";
                         },
                         [](raw_ostream &out, StringRef text) {
                           out << "\n### " << markdownText(text) << "\n";
                         },
                         [](raw_ostream &out, StringRef text) {
                           out << "\n" << markdownText(text) << "\n";
                         },
                         [](raw_ostream &out, const Table &table) {
                           table.printMarkdown(out << "\n");
                         },
                         // Indented code has no fence that a name could close.
                         [](raw_ostream &out, ArrayRef<std::string> lines) {
                           kText.code(out << "\n", lines);
                         }};

} // namespace

static void printRows(raw_ostream &out, const Style &style,
                      ArrayRef<const Finding *> findings, size_t maxRows) {
  // A detail that all rows share is said once.
  std::string firstCause = describeCause(*findings.front());
  bool shareDetail =
      findings.size() > 1 && all_of(findings, [&](const Finding *finding) {
        return describeCause(*finding) == firstCause;
      });
  Table table({{"cell"},
               {"metric"},
               {"base", Table::Right},
               {"new", Table::Right},
               {"change"}});
  for (const Finding *finding : findings.take_front(maxRows))
    table.add(
        {finding->subject, finding->topic(),
         describeValue(*finding, finding->before),
         describeValue(*finding, finding->after), describeChange(*finding)},
        shareDetail ? "" : briefText(describeCause(*finding), kMaxDetailBytes));
  style.table(out, table);
  if (findings.size() > maxRows)
    style.paragraph(out, formatv("And {0:N} more; --format json lists all.",
                                 findings.size() - maxRows)
                             .str());
  if (shareDetail && !firstCause.empty())
    style.paragraph(out, "Each: " + briefText(firstCause, kMaxDetailBytes));
}

static void printSummaries(raw_ostream &out, const Style &style,
                           ArrayRef<const Finding *> findings) {
  std::vector<FindingSummary> summaries = summarizeFindings(findings);
  for (const FindingSummary &summary : ArrayRef(summaries).take_front(kMaxRows))
    style.paragraph(out, summary.line());
}

static void printLeads(raw_ostream &out, const Style &style,
                       const VerdictSection &section) {
  if (const Finding *profiled = section.firstProfiled()) {
    style.paragraph(out, "Functions whose instructions grew most in " +
                             profiled->subject + ":");
    style.code(out, map_to_vector(profiled->functions, describeGrowth));
  }
  if (std::vector<std::string> commands = section.commands();
      !commands.empty()) {
    style.paragraph(out, "To reproduce:");
    style.code(out, commands);
  }
  if (!section.group)
    return;
  for (const auto &[label, command] : section.group->steps) {
    style.paragraph(out, label);
    style.code(
        out, map_to_vector(split(command, '\n'), std::mem_fn(&StringRef::str)));
  }
}

static void print(raw_ostream &out, const Style &style,
                  const Verdict &verdict) {
  style.title(out, "slotbench: " + describeVerdict(verdict));
  if (!verdict.title.empty())
    style.paragraph(out, verdict.title);
  for (const std::string &note : verdict.notes)
    style.paragraph(out, "Note: " + note);

  std::vector<VerdictSection> sections = sectionsOf(verdict);
  for (const VerdictSection &section :
       ArrayRef(sections).take_front(kMaxSections)) {
    style.heading(out, section.heading);
    bool isSummarized = section.group && section.findings.size() > 1;
    if (isSummarized)
      printSummaries(out, style, section.findings);
    printRows(out, style, section.findings,
              isSummarized ? kMaxRowsOfCause : kMaxRows);
    printLeads(out, style, section);
  }
  if (sections.size() > kMaxSections)
    style.heading(
        out, "And " +
                 formatPlural(sections.size() - kMaxSections, "more group") +
                 "; --format json lists all.");
}

void slotbench::printVerdictText(raw_ostream &out, const Verdict &verdict) {
  print(out, kText, verdict);
}

void slotbench::printVerdictMarkdown(raw_ostream &out, const Verdict &verdict) {
  print(out, kMarkdown, verdict);
}
