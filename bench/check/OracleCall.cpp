// Starts `slotbench-oracle`, and starts it again after each crash or timeout.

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
  // The request has no time limit, since the oracle applies one to each answer.
  ProcessRequest request = {
      .argv = {*program,
               formatv("--timeout={0:E}", plan.limits.timeoutSeconds)},
      .limits = {.memoryBytes = plan.limits.memoryBytes}};
  append_range(request.argv, pluginArguments(plan.plugins));
  return request;
}

/// Returns the oracle's next answer or, if it dies first, how it died.
static Expected<OracleAnswer> awaitAnswer(RestartingProcess &oracle,
                                          const Limits &limits) {
  OracleAnswer answer;
  if (Error error = oracle.await([&](ProcessResult &streams) {
        StringRef rest = streams.output;
        if (!takeRecord(rest, answer))
          return false;
        streams.output.erase(0, streams.output.size() - rest.size());
        return true;
      }))
    return error;
  if (oracle.isRunning())
    return answer;
  ProcessResult &death = oracle.getDeath();
  if (death.ending == ProcessResult::Signalled && death.code == SIGALRM)
    death.ending = ProcessResult::TimedOut;
  return OracleAnswer{failureOf(death), describeEnding(death, limits)};
}

/// Collects in `result` the answers for `request`, until all are there or the
/// oracle dies. Leaves in `request` what a new oracle must still be asked.
static Error collectAnswers(RestartingProcess &oracle, const Limits &limits,
                            OracleRequest &request, OracleResult &result) {
  bool isFirstRequest = !oracle.isRunning();
  Expected<OracleAnswer> ofInput = awaitAnswer(oracle, limits);
  if (!ofInput)
    return ofInput.takeError();
  if (!oracle.isRunning()) {
    // An earlier request may have corrupted the process, so this input is
    // blamed only if it also kills a fresh one.
    if (!isFirstRequest)
      return Error::success();
    if (request.entry.empty())
      return fail("the oracle {0}", ofInput->message);
    result.whyNotRun = "before promotion, it " + ofInput->message;
    result.isOnlyVerified = true;
    request.entry.clear();
    return Error::success();
  }
  if (ofInput->status == Status::InvalidIr)
    return fail("{0}", ofInput->message);
  if (!ofInput->message.empty())
    result.whyNotRun = ofInput->message;
  result.isOnlyVerified |= ofInput->status != Status::Ok;

  while (oracle.isRunning() && !request.outputSources.empty()) {
    request.outputSources.erase(request.outputSources.begin());
    if (Error error =
            awaitAnswer(oracle, limits).moveInto(result.answers.emplace_back()))
      return error;
  }
  return Error::success();
}

Expected<std::vector<OracleResult>>
slotbench::callOracle(std::vector<OracleRequest> requests,
                      StringRef installation, const Plan &plan) {
  RestartingProcess oracle([&](std::string &input) {
    raw_string_ostream out(input);
    for (const OracleRequest &request : requests)
      if (!request.outputSources.empty())
        writeRecord(out, request);
    return makeRequest(installation, plan);
  });
  std::vector<OracleResult> results(requests.size());
  for (auto [request, result] : zip_equal(requests, results))
    while (!request.outputSources.empty())
      if (Error error = collectAnswers(oracle, plan.limits, request, result))
        return error;
  return results;
}
