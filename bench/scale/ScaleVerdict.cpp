// Judges the growth of each pass's cost, and puts the result in words.

#include "bench/scale/ScaleVerdict.h"
#include "bench/plan/Recipe.h"
#include "bench/support/Errors.h"
#include "bench/support/Format.h"
#include "bench/support/Shell.h"

#include "llvm/ADT/StringExtras.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// How far a measured exponent may exceed the one given to `--expect-steep`.
static constexpr double kPinTolerance = 0.5;

Expected<Pin> slotbench::parsePin(StringRef text) {
  auto [pass, exponent] = text.split('=');
  Pin pin = {pass.trim().str()};
  if (text.contains('=') && (exponent.trim().getAsDouble(pin.exponent) ||
                             !(pin.exponent > 1 && pin.exponent < 100)))
    return fail("'{0}' is not PASS or PASS=EXPONENT, with an exponent above 1",
                text);
  return pin;
}

double slotbench::roundExponent(double exponent) {
  return std::round(exponent * 100) / 100;
}

/// Rounds a forecast size to two significant digits.
static double roundSize(double size) {
  double unit = std::pow(10, std::max(std::floor(std::log10(size)) - 1, 0.0));
  return std::round(size / unit) * unit;
}

static std::string describeCost(const ScaleResult &result,
                                const PassResult &pass) {
  const Growth &growth = pass.growth;
  std::string text = formatv("{0} instructions at n = {1:N}",
                             formatLargeCount(pass.curve.graph.total.back()),
                             result.sizes.back());
  bool outputLeads = growth.outputExponent > growth.inputExponent + 0.05;
  if (std::max(growth.inputExponent, growth.outputExponent) > 1)
    text +=
        formatv("; its {0} grows as n^{1:F2}, and the exponent is net of that",
                outputLeads ? "output" : "input",
                outputLeads ? growth.outputExponent : growth.inputExponent);
  if (growth.takesOverAt)
    text += formatv("; a term of n^{0:F2} is {1:P1} of them, and takes over "
                    "near n = {2}",
                    growth.termExponent, growth.termShare,
                    formatLargeCount(roundSize(*growth.takesOverAt)));
  return text;
}

static std::string reproduce(const ScaleResult &result,
                             const ScaleContext &context,
                             ArrayRef<uint64_t> sizes) {
  std::vector<std::string> words = {context.program, "scale",
                                    context.variant.spelling};
  append_range(words, workloadArguments(
                          recipeOf(result.workload, context.variant), sizes));
  append_range(words, context.sharedArguments);
  return shellCommand(words);
}

static Finding judgePass(const ScaleResult &result, const PassResult &pass,
                         const ScaleContext &context) {
  const Growth &growth = pass.growth;
  Finding finding = {.kind = growth.isTooSteep ? FindingKind::Regression
                                               : FindingKind::Same,
                     .subject = result.workload.name + "/" + pass.name,
                     .aspect = Aspect::Exponent,
                     .metric = Metric::Instructions,
                     .after = roundExponent(growth.exponent),
                     .threshold = context.options.maxExponent,
                     .detail = describeCost(result, pass),
                     // A pass's second use in a pipeline has a '#' in its name.
                     .pass = StringRef(pass.name).split('#').first.str(),
                     .growth = nameOf(growth.kind).str()};
  if (growth.takesOverAt)
    finding.takesOverAt = roundSize(*growth.takesOverAt);
  for (const Cause &cause : growth.causes)
    finding.functions.push_back({cause.name, 0, uint64_t(cause.instructions),
                                 roundExponent(cause.exponent), cause.callers});
  if (growth.isTooSteep)
    finding.command = reproduce(
        result, context,
        context.options.hasGivenSizes ? result.sizes : std::vector<uint64_t>());
  return finding;
}

static Finding judgeFailure(const ScaleResult &result,
                            const ScaleContext &context) {
  const Sample &failure = result.failure;
  bool passedLimit = failure.status == Status::Timeout ||
                     failure.status == Status::OutOfMemory;
  Finding finding = {
      .kind = FindingKind::Regression,
      .subject = result.workload.name,
      .aspect = Aspect::Status,
      .detail = formatv("{0} at n = {1:N}: {2}", nameOf(failure.status),
                        result.failedSize, failure.message),
      .pass = StringRef(failure.failedPass).split('#').first.str()};
  // A failure at the first size is no regression. Nor is a failure on a
  // built-in workload that the user did not name, unless the failure is a
  // timeout or a lack of memory.
  if (result.sizes.empty())
    finding.kind = FindingKind::NotCompared;
  else if (context.triesAllShapes && !passedLimit)
    finding.kind = FindingKind::Inconclusive;
  else
    finding.command = reproduce(result, context, {});
  return finding;
}

static Error applyPin(const Pin &pin, std::vector<Finding> &findings) {
  std::vector<Finding *> ofPass;
  std::vector<std::string> passes;
  for (Finding &finding : findings) {
    if (finding.aspect != Aspect::Exponent)
      continue;
    if (finding.pass == pin.pass)
      ofPass.push_back(&finding);
    if (!is_contained(passes, finding.pass))
      passes.push_back(finding.pass);
  }
  if (ofPass.empty())
    return unknownName("pass", pin.pass, passes);
  auto isSteep = [](const Finding *finding) {
    return finding->kind == FindingKind::Regression;
  };
  bool isFixed = none_of(ofPass, isSteep);
  for (Finding *finding : ofPass)
    if (isFixed) {
      finding->kind = FindingKind::Improvement;
      finding->detail =
          "no longer steep, so remove --expect-steep; " + finding->detail;
    } else if (isSteep(finding) &&
               finding->after < pin.exponent + kPinTolerance) {
      finding->kind = FindingKind::Same;
      finding->detail = "steep, as expected; " + finding->detail;
    }
  return Error::success();
}

Expected<Verdict> slotbench::judgeGrowth(ArrayRef<ScaleResult> results,
                                         const ScaleContext &context) {
  Verdict verdict = {
      .title = formatv(
          "How the instructions of {0} grow, against a limit of n^{1}",
          context.variant.body, format("%g", context.options.maxExponent))};
  std::vector<std::string> untaken, reasons;
  for (const ScaleResult &result : results) {
    bool isUntaken = context.triesAllShapes && result.sizes.empty();
    if (result.hasBadInput && !isUntaken)
      return fail("{0}", result.failure.message);
    for (const PassResult &pass : result.passes)
      verdict.findings.push_back(judgePass(result, pass, context));
    if (result.failure.ok())
      continue;
    Finding failure = judgeFailure(result, context);
    reasons.push_back(failure.subject + ": " + failure.detail);
    if (isUntaken)
      untaken.push_back(result.workload.name);
    else
      verdict.findings.push_back(std::move(failure));
  }
  if (none_of(verdict.findings, [](const Finding &finding) {
        return finding.after || finding.kind == FindingKind::Regression;
      }))
    return fail("nothing could be measured at {0} sizes\n{1}", kLeastSizes,
                join(reasons, "\n"));
  if (!untaken.empty())
    verdict.notes.push_back("The variant cannot take these shapes; name one "
                            "with --shape to see why: " +
                            join(untaken, ", "));
  for (const Pin &pin : context.pins)
    if (Error error = applyPin(pin, verdict.findings))
      return fail("--expect-steep: {0}", toString(std::move(error)));
  stable_sort(verdict.findings, [](const Finding &a, const Finding &b) {
    return a.kind < b.kind;
  });
  return verdict;
}
