// Collects the findings of every rule, and says what was left out.

#include "bench/analysis/Gate.h"
#include "bench/analysis/CellRules.h"
#include "bench/support/Errors.h"
#include "bench/support/Format.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

namespace {

class VerdictBuilder {
public:
  explicit VerdictBuilder(const Gate &gate) : gate(gate) {}

  Expected<Verdict> build() {
    for (const CellPair &pair : gate.pairs)
      judgeCell(pair);
    for (const Contrast &contrast : gate.contrasts)
      if (contrast.aspect == Aspect::Exponent)
        judgeExponent(contrast);
      else
        judgeNoisyValue(contrast);
    if (!comparedAnything())
      return explainNothingCompared();
    addNotes();
    verdict.sortWorstFirst();
    return std::move(verdict);
  }

private:
  void judgeCell(const CellPair &pair);
  void judgeMetric(const CellPair &pair, const MetricInfo &info);
  Ruling answer(const Contrast &contrast) const;
  void judgeExponent(const Contrast &contrast);
  void judgeNoisyValue(const Contrast &contrast);
  void addForCell(const CellPair &pair, Finding finding);
  bool comparedAnything() const;
  Error explainNothingCompared() const;
  void addNotes();

  const Gate &gate;
  Verdict verdict;
  /// By workload, variant and topic. Sizes ascend, so the first regression on a
  /// curve gives all the others the command for the smallest size.
  std::map<std::tuple<StringRef, StringRef, std::string>, std::string> commands;
};

} // namespace

void VerdictBuilder::addForCell(const CellPair &pair, Finding finding) {
  if (finding.aspect == Aspect::Value)
    weighWorkDone(pair, finding);
  if (finding.judgement == Judgement::Regression && pair.after) {
    const CellKey &cell = pair.latest().cell;
    auto [entry, isNew] =
        commands.try_emplace({cell.workload, cell.variant, finding.topic()});
    if (isNew)
      entry->second = gate.reproduce(pair, finding);
    finding.command = entry->second;
  }
  verdict.findings.push_back(std::move(finding));
}

void VerdictBuilder::judgeCell(const CellPair &pair) {
  if (!pair.before && pair.after->ok())
    return;
  if (!pair.bothOk())
    return addForCell(pair, judgeStatus(pair));
  for (const MetricInfo &info : kMetrics)
    if (info.isJudged() && pair.before->values[info.metric])
      judgeMetric(pair, info);
}

void VerdictBuilder::judgeMetric(const CellPair &pair, const MetricInfo &info) {
  Finding finding = startFinding(pair, info.metric);
  if (Obstacle obstacle = findObstacle(pair, info.metric);
      obstacle != Obstacle::None)
    finding.detail = describeObstacle(pair, obstacle);
  else if (!finding.after)
    finding.detail = "not measured on the new side";
  else if (info.kind != MetricKind::Noisy)
    return addForCell(pair, judgeExact(pair, info.metric, gate.thresholds));
  else if (finding.before == 0 || finding.after == 0)
    finding.detail = "too small to measure; use a larger size";
  else
    return; // It has a contrast.
  finding.judgement = Judgement::NotCompared;
  verdict.findings.push_back(std::move(finding));
}

/// The contrast's sum over the logarithms of one side's medians.
static double sumOfSide(const Contrast &contrast, ArrayRef<CellPair> pairs,
                        const CellSummary *CellPair::*side) {
  double sum = 0;
  for (auto [pair, weight] : contrast.terms)
    sum +=
        weight * std::log((pairs[pair].*side)->values[contrast.metric]->median);
  return sum;
}

Ruling VerdictBuilder::answer(const Contrast &contrast) const {
  if (infoOf(contrast.metric).kind == MetricKind::Noisy)
    return gate.judgeNoisy(contrast);
  double change = sumOfSide(contrast, gate.pairs, &CellPair::after) -
                  sumOfSide(contrast, gate.pairs, &CellPair::before);
  Interval sum{change, change, change};
  return {judgeChange(sum, contrast.threshold).value_or(Judgement::Same), sum};
}

/// Saving a fixed cost makes a curve steeper, and adding one makes it flatter.
/// Neither is a change in order: that would move the largest size the same way.
static bool isFixedCost(const CellPair &largest, const Finding &finding) {
  constexpr double kLeastMove = 0.02;
  if (findObstacle(largest, finding.metric) != Obstacle::None)
    return false;
  double change = std::log(largest.after->values[finding.metric]->median /
                           largest.before->values[finding.metric]->median);
  return (finding.judgement == Judgement::Regression && change < kLeastMove) ||
         (finding.judgement == Judgement::Improvement && change > -kLeastMove);
}

void VerdictBuilder::judgeExponent(const Contrast &contrast) {
  std::vector<CellPair> cells;
  for (const Contrast::Term &term : contrast.terms)
    cells.push_back(gate.pairs[term.pair]);
  const CellKey &cell = cells.back().latest().cell;
  Ruling ruling = answer(contrast);
  Finding finding{.judgement = ruling.judgement,
                  .subject = cell.workload + "/" + cell.variant,
                  .aspect = Aspect::Exponent,
                  .metric = contrast.metric,
                  .before = sumOfSide(contrast, gate.pairs, &CellPair::before),
                  .after = sumOfSide(contrast, gate.pairs, &CellPair::after),
                  .change = ruling.sum,
                  .threshold = contrast.threshold,
                  .detail = std::move(ruling.detail)};
  if (isFixedCost(cells.back(), finding))
    finding.judgement = Judgement::Same;
  weighWorkDone(cells.back(), finding);
  if (finding.judgement == Judgement::Regression)
    finding.command = gate.reproduce(cells, finding);
  verdict.findings.push_back(std::move(finding));
}

void VerdictBuilder::judgeNoisyValue(const Contrast &contrast) {
  const CellPair &first = gate.pairs[contrast.terms.front().pair];
  Ruling ruling = answer(contrast);
  Finding finding = startFinding(first, contrast.metric);
  finding.judgement = ruling.judgement;
  finding.detail = std::move(ruling.detail);
  finding.threshold = std::expm1(contrast.threshold);
  if (ruling.sum)
    finding.change = {std::expm1(ruling.sum->value),
                      std::expm1(ruling.sum->low),
                      std::expm1(ruling.sum->high)};
  if (!contrast.isSuiteWide())
    return addForCell(first, std::move(finding));

  finding.subject = "whole suite";
  finding.before = std::exp(sumOfSide(contrast, gate.pairs, &CellPair::before));
  finding.after = std::exp(sumOfSide(contrast, gate.pairs, &CellPair::after));
  for (const Contrast::Term &term : contrast.terms)
    weighWorkDone(gate.pairs[term.pair], finding);
  if (finding.judgement == Judgement::Regression)
    finding.command = gate.wholeCommand;
  verdict.findings.push_back(std::move(finding));
}

bool VerdictBuilder::comparedAnything() const {
  bool sharesCells = any_of(gate.pairs, [](const CellPair &pair) {
    return pair.before && pair.after;
  });
  // A base that failed everywhere makes any new side look like an improvement.
  auto counts = [](const Finding &finding) {
    return finding.aspect == Aspect::Status
               ? finding.judgement == Judgement::Regression
               : finding.judgement != Judgement::NotCompared;
  };
  return sharesCells && any_of(verdict.findings, counts);
}

Error VerdictBuilder::explainNothingCompared() const {
  for (const Finding &finding : verdict.findings)
    if (finding.judgement != Judgement::Regression)
      return fail("nothing could be compared; for {0}: {1}", finding.subject,
                  finding.detail);
  return fail("nothing could be compared: the two sides have no measured cell "
              "in common");
}

void VerdictBuilder::addNotes() {
  auto note = [&](StringRef text, auto applies) {
    if (size_t count = count_if(gate.pairs, applies))
      verdict.notes.push_back(formatPlural(count, "cell") + " " + text.str());
  };
  note("had no base to compare with.",
       [](const CellPair &pair) { return !pair.before; });
  note("ran to the end on neither side.", [](const CellPair &pair) {
    return pair.before && pair.after && !pair.before->ok() && !pair.after->ok();
  });
  note("had sides measured in different ways: by a tool's own report, and in "
       "process. There, time must double and grow by 5 ms to count.",
       [](const CellPair &pair) {
         return pair.bothOk() && pair.mixesMethods();
       });
}

Expected<Verdict> slotbench::reachVerdict(const Gate &gate) {
  return VerdictBuilder(gate).build();
}
