// Prints the result of a regression check as plain text or as Markdown. Both
// have the same content, and a `Style` formats each piece.

#include "bench/output/Table.h"
#include "bench/output/VerdictOutput.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

/// Tables are cut to this many rows, to fit into a comment on a pull request.
static constexpr size_t kMaxRows = 40;
/// Changes with one cause get a summary, and then only this many example rows.
static constexpr size_t kMaxRowsOfCause = 5;
static constexpr size_t kMaxCommands = 10;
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
                         // Code is indented, since a user's text could close a
                         // fenced block.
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
        tableRowOf(*finding),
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

static void printNextSteps(raw_ostream &out, const Style &style,
                           const VerdictSection &section) {
  if (const Finding *profiled = section.firstProfiled()) {
    style.paragraph(out, "Functions whose instructions grew most in " +
                             profiled->subject + ":");
    style.code(out, map_to_vector(profiled->functions, describeGrowth));
  }
  if (auto shown = section.withCommands(kMaxCommands); !shown.empty()) {
    style.paragraph(out, "To reproduce:");
    style.code(out, map_to_vector(shown, std::mem_fn(&Finding::command)));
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
    printNextSteps(out, style, section);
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
