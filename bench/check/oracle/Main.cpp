// slotbench-oracle: checks that passes keep the meaning of programs. It reads
// requests from standard input and writes answers, as Protocol.h describes.

#include "bench/check/oracle/Checker.h"
#include "bench/check/oracle/Execute.h"
#include "bench/check/oracle/ForeignDialect.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ThreadPool.h"

#include <sys/time.h>
#include <unistd.h>

using namespace llvm;
using namespace slotbench;

int main(int argc, char **argv) {
  cl::OptionCategory group("Oracle options");
  cl::opt<double> timeout("timeout", cl::desc("Seconds for each answer"),
                          cl::cat(group));
  cl::list<std::string> passPlugins(
      "load-pass-plugin", cl::desc("A library of passes"), cl::cat(group));
  cl::list<std::string> dialectPlugins(
      "load-dialect-plugin", cl::desc("A library of dialects"), cl::cat(group));
  cl::HideUnrelatedOptions(group);
  cl::ParseCommandLineOptions(argc, argv, "`slotbench check` runs this.\n");

  // What a user's pass prints must not mix with the answers.
  raw_fd_ostream answers(dup(STDOUT_FILENO), /*shouldClose=*/false);
  dup2(STDERR_FILENO, STDOUT_FILENO);
  auto send = [&](const OracleAnswer &answer) {
    writeRecord(answers, answer);
    answers.flush();
    startTimer(ITIMER_REAL, timeout);
  };

  ExitOnError orExit("slotbench-oracle: ", 2);
  // Use three threads on any machine, to test passes that can run in parallel.
  DefaultThreadPool threads(hardware_concurrency(3));
  auto context = orExit(createContext({passPlugins, dialectPlugins}));
  context->setThreadPool(threads);
  context->disableMultithreading();
  registerForeignDialect(*context);
  auto input = orExit(errorOrToExpected(MemoryBuffer::getSTDIN()));
  initializeHost();
  Lowering lowering;
  StringRef requests = input->getBuffer();
  startTimer(ITIMER_REAL, timeout);
  for (OracleRequest request; takeRecord(requests, request); request = {}) {
    Checker checker(*context, lowering);
    OracleAnswer ofInput = checker.checkInput(request);
    send(ofInput);
    if (ofInput.status == Status::InvalidIr)
      return 2;
    for (const OutputSource &outputSource : request.outputSources)
      send(checker.checkOutputSource(outputSource));
  }
  return 0;
}
