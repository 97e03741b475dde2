// Turns programs into requests to the oracle, the process that compares outputs
// with their inputs. A variant is a pass or tool under test. Our oracle checks
// a tool's output, and a pass of another build goes to that build's oracle.

#include "bench/check/Judge.h"
#include "bench/measure/Input.h"
#include "bench/measure/Tool.h"

#include <set>

using namespace llvm;
using namespace slotbench;

static Expected<Input> readProgram(const TestProgram &program,
                                   ArrayRef<VariantSpec> variants,
                                   const Plan &plan) {
  if (!program.workload.isFamily() || !program.workload.setup.empty())
    return prepareInput({program.workload, {}, variants}, program.size, plan);
  // Built-in IR with no set-up passes skips `prepareInput`, whose child process
  // would cost more than the check itself.
  Input input = {program.workload};
  if (Error error =
          readSource(program.workload, program.size).moveInto(input.source))
    return error;
  return input;
}

/// Adds `variant` to `request` as an output. If the oracle is not needed, as
/// when a tool has failed, returns the answer instead.
static std::optional<OracleAnswer> addOutputSource(OracleRequest &request,
                                                   const Input &input,
                                                   const VariantSpec &variant,
                                                   const Plan &plan) {
  OutputSource outputSource = {variant.kind == VariantSpec::Pipeline
                                   ? OutputSource::Pipeline
                                   : OutputSource::BuiltIn,
                               variant.body};
  if (variant.kind == VariantSpec::Tool) {
    ToolRun run = runTool(variant, input.source, plan.limits);
    if (run.status != Status::Ok)
      return OracleAnswer{run.status, run.message};
    outputSource = {OutputSource::Output, std::move(run.output)};
  }
  if (!input.unreadable.empty())
    return OracleAnswer{Status::Unsupported, input.unreadable};
  request.outputSources.push_back(std::move(outputSource));
  return std::nullopt;
}

/// Fills in the answers of the variants that `installation` runs.
static Error judgeWith(StringRef installation, ArrayRef<Input> inputs,
                       ArrayRef<VariantSpec> variants, const Plan &plan,
                       MutableArrayRef<OracleResult> results) {
  std::vector<OracleRequest> requests;
  std::vector<OracleAnswer *> awaited;
  for (auto [input, result] : zip_equal(inputs, results)) {
    OracleRequest &request = requests.emplace_back();
    request.input = input.bytecode.empty() ? input.source : input.bytecode;
    request.entry = input.workload.isFamily() ? kChecksumFunction : "main";
    for (auto [variant, answer] : zip_equal(variants, result.answers)) {
      if (variant.installation != installation)
        continue;
      if (std::optional<OracleAnswer> early =
              addOutputSource(request, input, variant, plan))
        answer = std::move(*early);
      else
        awaited.push_back(&answer);
    }
  }

  auto answered = callOracle(std::move(requests), installation, plan);
  if (!answered)
    return answered.takeError();
  auto place = awaited.begin();
  for (auto [part, result] : zip_equal(*answered, results)) {
    if (result.whyNotRun.empty())
      result.whyNotRun = std::move(part.whyNotRun);
    result.isOnlyVerified |= part.isOnlyVerified;
    for (OracleAnswer &answer : part.answers)
      **place++ = std::move(answer);
  }
  return Error::success();
}

Expected<std::vector<OracleResult>>
slotbench::judge(ArrayRef<TestProgram> programs, ArrayRef<VariantSpec> variants,
                 const Plan &plan) {
  std::vector<Input> inputs;
  for (const TestProgram &program : programs)
    if (Error error = readProgram(program, variants, plan)
                          .moveInto(inputs.emplace_back()))
      return error;
  std::set<StringRef> installations;
  for (const VariantSpec &variant : variants)
    installations.insert(variant.installation);

  std::vector<OracleResult> results(
      programs.size(), {.answers = std::vector<OracleAnswer>(variants.size())});
  for (StringRef installation : installations)
    if (Error error = judgeWith(installation, inputs, variants, plan, results))
      return error;
  return results;
}
