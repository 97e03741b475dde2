// Counts and sorts findings, the per-metric conclusions of a regression check.

#include "bench/analysis/Verdict.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

StringRef slotbench::nameOf(FindingKind kind) {
  static constexpr StringLiteral kNames[] = {
      "regression", "inconclusive", "not-compared", "improvement", "same"};
  return kNames[std::to_underlying(kind)];
}

std::string Finding::topic() const {
  if (aspect == Aspect::Status)
    return "status";
  return infoOf(metric).name.str() +
         (aspect == Aspect::Exponent ? " exponent" : "");
}

size_t Verdict::count(FindingKind kind) const {
  return count_if(findings,
                  [&](const Finding &finding) { return finding.kind == kind; });
}

FindingKind Verdict::overall() const {
  FindingKind worst = FindingKind::Same;
  for (const Finding &finding : findings)
    worst = std::min(worst, finding.kind);
  return worst == FindingKind::NotCompared ? FindingKind::Inconclusive : worst;
}

/// Returns the key that sorts findings of one kind: failed measurements, then
/// worse output IR, then worse growth, then the largest change. Names break
/// ties, so that the order of rows in a file has no effect.
static auto sortKeyOf(const Finding &finding) {
  bool isQuality = infoOf(finding.metric).kind == MetricKind::Quality;
  return std::tuple(finding.kind, finding.aspect != Aspect::Status, !isQuality,
                    finding.aspect,
                    finding.change ? -std::abs(finding.change->value)
                                   : -HUGE_VAL,
                    StringRef(finding.subject));
}

void Verdict::sortWorstFirst() {
  // Findings are large, so their keys are sorted and each moves once.
  std::vector<std::pair<decltype(sortKeyOf({})), size_t>> order;
  for (auto [index, finding] : enumerate(findings))
    order.emplace_back(sortKeyOf(finding), index);
  sort(order);
  std::vector<Finding> sorted;
  sorted.reserve(findings.size());
  for (size_t index : make_second_range(order))
    sorted.push_back(std::move(findings[index]));
  findings = std::move(sorted);
}
