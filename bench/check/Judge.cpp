// Turns subjects into trials. Tools run here, and our oracle judges what they
// print. A variant of another build goes to that build's oracle, which links
// it.

#include "bench/check/Judge.h"
#include "bench/measure/Input.h"
#include "bench/measure/Tool.h"

#include <set>

using namespace llvm;
using namespace slotbench;

static Expected<Input> readSubject(const Subject &subject,
                                   ArrayRef<VariantSpec> variants,
                                   const Plan &plan) {
  if (!subject.workload.isFamily() || !subject.workload.setup.empty())
    return prepareInput({subject.workload, {}, variants}, subject.size, plan);
  // To prepare it would take a process, which costs more than to judge it.
  Input input = {subject.workload};
  if (Error error =
          readSource(subject.workload, subject.size).moveInto(input.source))
    return error;
  return input;
}

/// Adds `variant` to `trial`, unless it can be judged without the oracle.
static std::optional<Assessment> addCandidate(Trial &trial, const Input &input,
                                              const VariantSpec &variant,
                                              const Plan &plan) {
  Candidate candidate = {variant.kind == VariantSpec::Pipeline
                             ? Candidate::Pipeline
                             : Candidate::BuiltIn,
                         variant.body};
  if (variant.kind == VariantSpec::Tool) {
    ToolRun run = runTool(variant, input.source, plan.limits);
    if (run.status != Status::Ok)
      return Assessment{run.status, run.message};
    candidate = {Candidate::Output, std::move(run.output)};
  }
  if (!input.unreadable.empty())
    return Assessment{Status::Unsupported, input.unreadable};
  trial.candidates.push_back(std::move(candidate));
  return std::nullopt;
}

/// Fills in the assessments of the variants that `installation` runs.
static Error judgeWith(StringRef installation, ArrayRef<Input> inputs,
                       ArrayRef<VariantSpec> variants, const Plan &plan,
                       MutableArrayRef<TrialResult> results) {
  std::vector<Trial> trials;
  std::vector<Assessment *> awaited;
  for (auto [input, result] : zip_equal(inputs, results)) {
    Trial &trial = trials.emplace_back();
    trial.input = input.bytecode.empty() ? input.source : input.bytecode;
    trial.entry = input.workload.isFamily() ? kChecksumFunction : "main";
    for (auto [variant, assessment] : zip_equal(variants, result.assessments)) {
      if (variant.installation != installation)
        continue;
      if (std::optional<Assessment> early =
              addCandidate(trial, input, variant, plan))
        assessment = std::move(*early);
      else
        awaited.push_back(&assessment);
    }
  }

  auto answers = callOracle(std::move(trials), installation, plan);
  if (!answers)
    return answers.takeError();
  auto place = awaited.begin();
  for (auto [answer, result] : zip_equal(*answers, results)) {
    if (result.whyNotRun.empty())
      result.whyNotRun = std::move(answer.whyNotRun);
    result.isOnlyVerified |= answer.isOnlyVerified;
    for (Assessment &assessment : answer.assessments)
      **place++ = std::move(assessment);
  }
  return Error::success();
}

Expected<std::vector<TrialResult>>
slotbench::judge(ArrayRef<Subject> subjects, ArrayRef<VariantSpec> variants,
                 const Plan &plan) {
  std::vector<Input> inputs;
  for (const Subject &subject : subjects)
    if (Error error = readSubject(subject, variants, plan)
                          .moveInto(inputs.emplace_back()))
      return error;
  std::set<StringRef> installations;
  for (const VariantSpec &variant : variants)
    installations.insert(variant.installation);

  std::vector<TrialResult> results(
      subjects.size(),
      {.assessments = std::vector<Assessment>(variants.size())});
  for (StringRef installation : installations)
    if (Error error = judgeWith(installation, inputs, variants, plan, results))
      return error;
  return results;
}
