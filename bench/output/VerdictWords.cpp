// The sections and phrases that every format of a verdict shares.

#include "bench/output/VerdictOutput.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxCommands = 10;
/// More findings than this that stayed the same are only counted.
static constexpr ptrdiff_t kMostSameShown = 40;

std::vector<std::string> VerdictSection::commands() const {
  std::vector<std::string> distinct;
  for (const Finding *finding : findings)
    if (!finding->command.empty() && distinct.size() < kMaxCommands &&
        !is_contained(distinct, finding->command))
      distinct.push_back(finding->command);
  return distinct;
}

const Finding *VerdictSection::firstProfiled() const {
  auto found = find_if(
      findings, [](const Finding *each) { return !each->functions.empty(); });
  return found == findings.end() ? nullptr : *found;
}

static StringRef headingOf(FindingKind kind) {
  static constexpr StringLiteral kHeadings[] = {
      "Regressions", "Inconclusive", "Not compared", "Improvements", "Same"};
  return kHeadings[static_cast<size_t>(kind)];
}

std::vector<VerdictSection> slotbench::sectionsOf(const Verdict &verdict) {
  auto moved = [](const Finding &finding) {
    return finding.aspect == Aspect::Value && finding.before != finding.after;
  };
  bool showSame = verdict.overall() == FindingKind::Same &&
                  count_if(verdict.findings, moved) <= kMostSameShown;
  std::map<std::pair<FindingKind, std::optional<size_t>>, size_t> indices;
  std::vector<VerdictSection> sections;
  for (const Finding &finding : verdict.findings) {
    if (finding.kind == FindingKind::Same && !finding.group &&
        !(showSame && moved(finding)))
      continue;
    auto [entry, isNew] =
        indices.try_emplace({finding.kind, finding.group}, sections.size());
    if (isNew) {
      const FindingGroup *group =
          finding.group ? &verdict.groups[*finding.group] : nullptr;
      std::string label = group && !group->label.empty()
                              ? group->label
                              : headingOf(finding.kind).str();
      sections.push_back({label + (group ? ": " + group->heading : ""), group});
    }
    sections[entry->second].findings.push_back(&finding);
  }
  return sections;
}

std::string slotbench::describeVerdict(const Verdict &verdict) {
  std::vector<std::string> counts;
  for (FindingKind kind : kFindingKinds) {
    size_t count = verdict.count(kind);
    bool isNoun =
        kind == FindingKind::Regression || kind == FindingKind::Improvement;
    if (count)
      counts.push_back(isNoun
                           ? formatPlural(count, nameOf(kind))
                           : formatv("{0:N} {1}", count, nameOf(kind)).str());
  }
  std::string overall = nameOf(verdict.overall()).str();
  if (size_t causes = count_if(verdict.groups, [](const FindingGroup &group) {
        return !group.steps.empty();
      }))
    overall += " with " + formatPlural(causes, "cause");
  return counts.empty() ? overall : overall + " (" + join(counts, ", ") + ")";
}

std::string slotbench::describeValue(const Finding &finding,
                                     std::optional<double> value) {
  if (!value)
    return "";
  return finding.aspect == Aspect::Exponent
             ? formatv("{0:F2}", *value).str()
             : formatValue(finding.metric, *value);
}

std::string slotbench::describeChange(const Finding &finding) {
  if (!finding.change)
    return "";
  auto show = [&](double change) -> std::string {
    if (finding.aspect == Aspect::Exponent)
      return formatv("{0}{1:F3}", change < 0 ? "" : "+", change);
    return formatChange(change);
  };
  const auto &[value, low, high] = *finding.change;
  if (low == high)
    return show(value);
  return formatv("{0} [{1}, {2}]", show(value), show(low), show(high));
}

std::string slotbench::describeGrowth(const FunctionGrowth &growth) {
  constexpr size_t kMaxNameBytes = 120;
  std::string line = formatv(
      "{0,8}  {1}",
      growth.exponent
          ? formatv("n^{0:F2}", *growth.exponent).str()
          : "+" + formatLargeCount(double(growth.after - growth.before)),
      briefText(growth.name, kMaxNameBytes));
  ListSeparator arrow(" > ");
  if (!growth.callPath.empty())
    line += ", called by ";
  for (const std::string &caller : growth.callPath)
    line += StringRef(arrow).str() + briefText(caller, kMaxNameBytes);
  return line;
}

std::string slotbench::describeCause(const Finding &finding) {
  if (finding.pass.empty() || StringRef(finding.detail).contains(finding.pass))
    return finding.detail;
  return "in the pass " + finding.pass + (finding.detail.empty() ? "" : ": ") +
         finding.detail;
}
