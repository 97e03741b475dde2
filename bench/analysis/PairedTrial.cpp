// A sequential test for each noisy contrast, fed round by round.

#include "bench/analysis/PairedTrial.h"
#include "bench/analysis/Gate.h"

#include <cmath>
#include <set>

using namespace llvm;
using namespace slotbench;

/// The chance of a false alarm if screening suspected every question. It
/// suspects few, so the true chance is far lower.
static constexpr double kFalseAlarmRate = 0.05;
/// The question about the whole suite gets this share of it.
static constexpr double kSuiteShare = 0.5;

static std::vector<Contrast> contrastsOf(ArrayRef<CellPair> pairs,
                                         const Thresholds &thresholds) {
  std::vector<Contrast> contrasts = makeContrasts(pairs, thresholds);
  if (std::optional<Contrast> suite = makeSuiteContrast(contrasts))
    contrasts.push_back(std::move(*suite));
  return contrasts;
}

PairedTrial::PairedTrial(Results &results, std::string baseLabel)
    : results(results), baseLabel(std::move(baseLabel)) {
  std::vector<CellSummary> cells = summarizeForGate(results);
  std::vector<CellPair> pairs = pairVariants(cells, this->baseLabel);
  for (const CellPair &pair : pairs)
    sites.emplace_back(pair.latest().cell.workload, pair.latest().cell.slots);
  std::vector<Contrast> contrasts =
      contrastsOf(pairs, results.context.thresholds);
  erase_if(contrasts, [](const Contrast &contrast) {
    return infoOf(contrast.metric).kind != MetricKind::Noisy;
  });
  for (const Contrast &contrast : contrasts) {
    double share = contrast.isSuiteWide()
                       ? kSuiteShare
                       : (1 - kSuiteShare) / double(contrasts.size());
    questions.push_back(
        {contrast, {contrast.threshold, share * kFalseAlarmRate}});
  }

  Round first;
  for (auto [site, pair] : zip_equal(sites, pairs))
    if (pair.bothOk())
      first[site] = {*pair.before->sample, *pair.after->sample};
  for (Question &question : questions)
    ask(first, question);
}

std::vector<PairedTrial::Site> PairedTrial::nextRound(bool isPastBudget) const {
  std::set<size_t> needed;
  for (const Question &question : questions)
    if (question.isOpen() && (!isPastBudget || question.test.isStarved()))
      for (const Contrast::Term &term : question.contrast.terms)
        needed.insert(term.pair);
  auto round = map_range(needed, [&](size_t index) { return sites[index]; });
  return {round.begin(), round.end()};
}

void PairedTrial::ask(const Round &round, Question &question) const {
  const Contrast &contrast = question.contrast;
  std::vector<double> logRatios;
  double sum = 0;
  for (auto [pair, weight] : contrast.terms) {
    auto found = round.find(sites[pair]);
    if (found == round.end())
      return;
    double before = found->second.before.values[contrast.metric].value_or(0);
    double after = found->second.after.values[contrast.metric].value_or(0);
    if (before <= 0 || after <= 0) {
      question.isAbandoned = true;
      return;
    }
    sum += weight * logRatios.emplace_back(std::log(after / before));
  }
  // On a busy machine most rounds have some disturbed process, so the suite's
  // mean is trimmed within each round as well.
  question.test.add(contrast.isSuiteWide() ? trimmedMean(logRatios).value
                                           : sum);
}

void PairedTrial::add(const Round &round) {
  for (const SamplePair &pair : make_second_range(round))
    append_values(results.samples, pair.before, pair.after);
  for (Question &question : questions)
    if (question.isOpen())
      ask(round, question);
}

size_t PairedTrial::openCount() const {
  return count_if(questions,
                  [](const Question &question) { return question.isOpen(); });
}

bool PairedTrial::hasConfirmedRegression() const {
  std::optional<Verdict> soFar = expectedToOptional(verdict());
  return soFar && soFar->failed();
}

Expected<Verdict> PairedTrial::verdict(const Rerun &rerun,
                                       const std::string &wholeCommand) const {
  // Cells keep their order, but one that failed on the way leaves its
  // contrasts.
  std::vector<CellSummary> cells = summarizeForGate(results);
  std::vector<CellPair> pairs = pairVariants(cells, baseLabel);
  const Thresholds &thresholds = results.context.thresholds;
  auto judge = [&](const Contrast &contrast) -> Ruling {
    for (const Question &question : questions)
      if (question.contrast.metric == contrast.metric &&
          question.contrast.terms == contrast.terms)
        return question.test.ruling();
    return {Judgement::NotCompared, std::nullopt, "one of its cells failed"};
  };
  return reachVerdict({pairs, contrastsOf(pairs, thresholds), thresholds, judge,
                       reproduceByAb(rerun), wholeCommand});
}
