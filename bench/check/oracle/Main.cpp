// slotbench-oracle: judges the trials on its standard input, as Protocol.h
// says.

#include "bench/check/oracle/Hearing.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"

#include <sys/time.h>
#include <unistd.h>

using namespace llvm;
using namespace slotbench;

int main(int argc, char **argv) {
  cl::OptionCategory group("Oracle options");
  cl::opt<double> timeout("timeout", cl::desc("Seconds for each assessment"),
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
  auto answer = [&](const Assessment &assessment) {
    writeAssessment(answers, assessment);
    answers.flush();
    startTimer(ITIMER_REAL, timeout);
  };

  ExitOnError orExit("slotbench-oracle: ", 2);
  auto context = orExit(createContext({passPlugins, dialectPlugins}));
  auto input = orExit(errorOrToExpected(MemoryBuffer::getSTDIN()));
  Compiler compiler;
  StringRef trials = input->getBuffer();
  startTimer(ITIMER_REAL, timeout);
  while (std::optional<Trial> trial = takeTrial(trials)) {
    Hearing hearing(*context, compiler);
    Assessment ofInput = hearing.judgeInput(*trial);
    answer(ofInput);
    if (ofInput.status == Status::InvalidIr)
      return 2;
    for (const Candidate &candidate : trial->candidates)
      answer(hearing.judgeCandidate(candidate));
  }
  return 0;
}
