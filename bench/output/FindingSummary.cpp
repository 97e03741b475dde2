// Sums up a regression check in one line for each measured pass or tool and
// each metric, such as "fused: time +38% to +41% in 13 cells, on loops".

#include "bench/output/RankingWords.h"
#include "bench/output/VerdictOutput.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxDetailBytes = 60;

using Findings = ArrayRef<const Finding *>;

static std::string describeWhat(Findings findings) {
  const Finding &first = *findings.front();
  if (first.aspect == Aspect::Status)
    return briefText(first.detail, kMaxDetailBytes);
  std::string topic = nounOf(first.metric);
  std::vector<double> changes;
  for (const Finding *finding : findings)
    if (finding->change)
      changes.push_back(finding->change->value);
  // Show the old and new value for a growth exponent, where they say more than
  // their difference, and for a rise from zero, which has no percentage.
  if (first.aspect == Aspect::Exponent || changes.size() < findings.size()) {
    if (first.aspect == Aspect::Exponent)
      topic += " exponent";
    if (!first.before || !first.after)
      return topic;
    return topic + " from " + describeValue(first, first.before) + " to " +
           describeValue(first, first.after) +
           (findings.size() > 1 ? " and the like" : "");
  }
  auto [least, most] = std::ranges::minmax(changes);
  std::string low = formatChange(least), high = formatChange(most);
  return topic + " " + (low == high ? low : low + " to " + high);
}

static std::string describeWhere(Findings findings) {
  const Finding &first = *findings.front();
  if (findings.size() == 1)
    return "in " + first.subject;
  SetVector<StringRef> workloads;
  for (const Finding *finding : findings)
    workloads.insert(finding->cell.workload.empty() ? finding->subject
                                                    : finding->cell.workload);
  return "in " +
         formatPlural(findings.size(),
                      first.aspect == Aspect::Exponent ? "curve" : "cell") +
         ", on " +
         listNames(
             std::vector<std::string>(workloads.begin(), workloads.end()));
}

std::vector<FindingSummary> slotbench::summarizeFindings(Findings findings) {
  MapVector<std::tuple<StringRef, Aspect, Metric>, std::vector<const Finding *>>
      groups;
  for (const Finding *finding : findings)
    groups[{finding->cell.variant, finding->aspect, finding->metric}].push_back(
        finding);
  std::vector<FindingSummary> summaries;
  for (Findings group : make_second_range(groups)) {
    const std::string &variant = group.front()->cell.variant;
    summaries.push_back(
        {(variant.empty() ? "" : variant + ": ") + describeWhat(group),
         describeWhere(group)});
  }
  return summaries;
}
