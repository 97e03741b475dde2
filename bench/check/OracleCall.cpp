// Starts oracles until every trial is judged.

#include "bench/check/OracleCall.h"
#include "bench/measure/Failure.h"
#include "bench/support/Errors.h"
#include "bench/support/Installation.h"

#include <csignal>

using namespace llvm;
using namespace slotbench;

static Expected<ProcessRequest> makeRequest(StringRef installation,
                                            const Plan &plan) {
  Expected<std::string> program = findProgram("slotbench-oracle", installation);
  if (!program)
    return program.takeError();
  // The oracle times each of its steps itself.
  ProcessRequest request = {
      .argv = {*program,
               formatv("--timeout={0:E}", plan.limits.timeoutSeconds)},
      .limits = {.memoryBytes = plan.limits.memoryBytes}};
  append_range(request.argv, pluginArguments(plan.plugins));
  return request;
}

static Assessment assessDeath(ProcessResult ended, const Limits &limits) {
  if (ended.ending == ProcessResult::Signalled && ended.code == SIGALRM)
    ended.ending = ProcessResult::TimedOut;
  return {failureOf(ended), describeEnding(ended, limits)};
}

/// Moves the assessments of one trial from `answers` to `result`, and takes the
/// candidates that they settle out of `trial`. If the answers stop short, the
/// step at which they do gets `death`. Returns whether they were complete.
static Expected<bool> takeAnswers(StringRef &answers, const Assessment &death,
                                  Trial &trial, TrialResult &result) {
  std::optional<Assessment> ofInput = takeAssessment(answers);
  if (!ofInput && trial.entry.empty())
    return fail("the oracle {0}", death.message);
  if (!ofInput) {
    result.whyNotRun = "before promotion, it " + death.message;
    result.isOnlyVerified = true;
    trial.entry.clear();
    return false;
  }
  if (ofInput->status == Status::InvalidIr)
    return fail("{0}", ofInput->message);
  if (!ofInput->message.empty())
    result.whyNotRun = ofInput->message;
  result.isOnlyVerified |= ofInput->status != Status::Ok;

  while (!trial.candidates.empty()) {
    trial.candidates.erase(trial.candidates.begin());
    std::optional<Assessment> assessment = takeAssessment(answers);
    result.assessments.push_back(assessment.value_or(death));
    if (!assessment)
      return false;
  }
  return true;
}

Expected<std::vector<TrialResult>>
slotbench::callOracle(std::vector<Trial> trials, StringRef installation,
                      const Plan &plan) {
  Expected<ProcessRequest> request = makeRequest(installation, plan);
  if (!request)
    return request.takeError();
  std::vector<TrialResult> results(trials.size());
  while (true) {
    std::string input;
    raw_string_ostream out(input);
    std::vector<size_t> unsettled;
    for (auto [index, trial] : enumerate(trials))
      if (!trial.candidates.empty()) {
        writeTrial(out, trial);
        unsettled.push_back(index);
      }
    if (unsettled.empty())
      return results;
    request->input = input;
    Expected<ProcessResult> ended = runProcess(*request);
    if (!ended)
      return ended.takeError();

    Assessment death = assessDeath(*ended, plan.limits);
    StringRef answers = ended->output;
    for (size_t index : unsettled) {
      Expected<bool> isComplete =
          takeAnswers(answers, death, trials[index], results[index]);
      if (!isComplete)
        return isComplete.takeError();
      // A death between two trials may be the work of the earlier one, so the
      // later one gets a fresh process before it is blamed.
      if (!*isComplete || answers.empty())
        break;
    }
  }
}
