// The sections and phrases that all output formats of a regression check share.

#include "bench/output/VerdictOutput.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

using namespace llvm;
using namespace slotbench;

/// If more results than this are unchanged, they are counted and not listed.
static constexpr ptrdiff_t kMostSameShown = 40;

std::vector<const Finding *> VerdictSection::withCommands(size_t most) const {
  std::vector<const Finding *> distinct;
  for (const Finding *finding : findings)
    if (!finding->command.empty() && distinct.size() < most &&
        !std::ranges::count(distinct, finding->command, &Finding::command))
      distinct.push_back(finding);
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
  return kHeadings[std::to_underlying(kind)];
}

std::vector<VerdictSection> slotbench::sectionsOf(const Verdict &verdict) {
  // Instructions are counted only on request, so they show even if equal.
  auto isWorthShowing = [](const Finding &finding) {
    return finding.aspect == Aspect::Value && finding.after &&
           (finding.before != finding.after ||
            finding.metric == Metric::Instructions);
  };
  bool showSame = verdict.overall() == FindingKind::Same &&
                  count_if(verdict.findings, isWorthShowing) <= kMostSameShown;
  std::map<std::pair<FindingKind, std::optional<size_t>>, size_t> indices;
  std::vector<VerdictSection> sections;
  for (const Finding &finding : verdict.findings) {
    if (finding.kind == FindingKind::Same && !finding.group &&
        !(showSame && isWorthShowing(finding)))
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

std::vector<std::string> slotbench::tableRowOf(const Finding &finding) {
  return {finding.subject, finding.topic(),
          describeValue(finding, finding.before),
          describeValue(finding, finding.after), describeChange(finding)};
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
