// Prints a regression check as JUnit XML, with a test case for each finding
// (one metric of one benchmark). A regression fails, and an undecided finding
// is skipped.

#include "bench/output/VerdictOutput.h"
#include "bench/support/Text.h"

using namespace llvm;
using namespace slotbench;

static bool isSkipped(FindingKind kind) {
  return kind == FindingKind::Inconclusive || kind == FindingKind::NotCompared;
}

static std::string messageOf(const Finding &finding) {
  std::string message = nameOf(finding.kind).str();
  if (finding.after) {
    message += ": ";
    if (finding.before)
      message += describeValue(finding, finding.before) + " to ";
    message += describeValue(finding, finding.after);
  }
  if (finding.change)
    message += " " + describeChange(finding);
  if (std::string cause = describeCause(finding); !cause.empty())
    message += ": " + cause;
  return message;
}

/// The body repeats the message, since GitLab shows only the body.
static void printOutcome(raw_ostream &out, StringRef element,
                         const Verdict &verdict, const Finding &finding) {
  std::string message = messageOf(finding);
  out << "<" << element << (element == "failure" ? R"( type="regression")" : "")
      << " message=\"" << xmlText(message) << "\">";
  auto line = [&](StringRef text) {
    if (!text.empty())
      out << xmlText(text) << "\n";
  };
  line(finding.subject + " " + finding.topic() + ": " + message);
  if (finding.group) {
    line(verdict.groups[*finding.group].heading);
    for (const auto &[label, command] : verdict.groups[*finding.group].steps) {
      line(label);
      line(command);
    }
  }
  line(finding.command);
  for (const FunctionGrowth &growth : finding.functions)
    line(describeGrowth(growth));
  out << "</" << element << ">";
}

void slotbench::printVerdictJUnit(raw_ostream &out, const Verdict &verdict) {
  std::string counts =
      formatv(R"(name="slotbench" tests="{0}" failures="{1}" errors="0")",
              verdict.findings.size(), verdict.count(FindingKind::Regression));
  size_t skipped = count_if(verdict.findings, [](const Finding &finding) {
    return isSkipped(finding.kind);
  });
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      << formatv("<testsuites {0}>\n<testsuite {0} skipped=\"{1}\">\n", counts,
                 skipped);
  for (const Finding &finding : verdict.findings) {
    // CI systems drop cases with the same name. In a history one metric may
    // change at several commits, so the name includes the group's heading.
    std::string name = finding.subject + " " + finding.topic();
    if (!finding.pass.empty() && !StringRef(name).contains(finding.pass))
      name += " in " + finding.pass;
    if (finding.group)
      name += " (" + verdict.groups[*finding.group].heading + ")";
    out << R"(  <testcase classname="slotbench" name=")" << xmlText(name)
        << "\">";
    if (finding.kind == FindingKind::Regression)
      printOutcome(out, "failure", verdict, finding);
    else if (isSkipped(finding.kind))
      printOutcome(out, "skipped", verdict, finding);
    out << "</testcase>\n";
  }
  out << "  <system-out>" << xmlText(verdict.title);
  for (const std::string &note : verdict.notes)
    out << "\n" << xmlText(note);
  out << "</system-out>\n</testsuite>\n</testsuites>\n";
}
