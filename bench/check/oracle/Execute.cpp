// Calls compiled code in a child process. The child is forked without `exec`,
// because the compiled code lives in this process's memory.

#include "bench/check/oracle/Execute.h"
#include "bench/check/oracle/Reference.h"
#include "bench/support/Errors.h"

#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MemoryBuffer.h"

#include <cmath>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace slotbench;

static constexpr rlim_t kMaxTranscriptBytes = 64 << 20;

void slotbench::startTimer(int which, double seconds) {
  constexpr double year = 365 * 24 * 3600;
  auto microseconds = int64_t(std::ceil(std::min(seconds, year) * 1e6));
  itimerval timer = {
      .it_value = {microseconds / 1000000, microseconds % 1000000}};
  setitimer(which, &timer, nullptr);
}

static void printResult(mlir::Type type, uint64_t bits) {
  if (!type)
    printf("returns\n");
  else if (type.isF32())
    printf("returns %.9g\n", bit_cast<float>(uint32_t(bits)));
  else if (type.isF64())
    printf("returns %.17g\n", bit_cast<double>(bits));
  else
    printf("returns %" PRId64 "\n",
           SignExtend64(bits, type.getIntOrFloatBitWidth()));
}

/// Makes one call, and prints it with its result. Each argument and the result
/// has a 64-bit word of its own, of which a narrower type uses the low end.
static void call(const Executable &executable,
                 MutableArrayRef<int64_t> arguments, StringRef shown) {
  uint64_t result = 0;
  SmallVector<void *> addresses;
  for (int64_t &argument : arguments)
    addresses.push_back(&argument);
  addresses.push_back(&result);
  printf("@%s(%s) ", executable.name.c_str(), shown.str().c_str());
  fflush(stdout);
  executable.function(addresses.data());
  printResult(executable.resultType, result);
}

static void makeCalls(const Executable &executable) {
  if (executable.takesArgv) {
    char name[] = "program";
    char *argv[] = {name, nullptr};
    int64_t arguments[] = {1, reinterpret_cast<intptr_t>(argv)};
    return call(executable, arguments, "");
  }
  for (const auto &set :
       ArrayRef(kArgumentSets)
           .take_front(executable.parameterCount ? SIZE_MAX : 1)) {
    SmallVector<int64_t> arguments;
    for (unsigned index = 0; index < executable.parameterCount; ++index)
      arguments.push_back(set[index % std::size(set)]);
    call(executable, arguments, join(map_range(arguments, itostr), ", "));
  }
}

[[noreturn]] static void becomeProgram(const Executable &executable,
                                       int transcript, double cpuSeconds) {
  int nothing = open("/dev/null", O_RDWR);
  dup2(nothing, STDIN_FILENO);
  dup2(transcript, STDOUT_FILENO);
  dup2(nothing, STDERR_FILENO);
  const rlimit fileSize = {kMaxTranscriptBytes, kMaxTranscriptBytes};
  setrlimit(RLIMIT_FSIZE, &fileSize);
  startTimer(ITIMER_PROF, cpuSeconds);
  executable.engine->initialize();
  makeCalls(executable);
  fflush(stdout);
  _exit(0);
}

static std::string describeSignal(int signal) {
  if (signal == SIGPROF)
    return "does not end";
  return formatv("is killed by signal {0} ({1})", signal, strsignal(signal));
}

Expected<Behaviour> slotbench::execute(const Executable &executable,
                                       double cpuSeconds) {
  int transcript = memfd_create("transcript", 0);
  scope_exit closeTranscript([&] { close(transcript); });
  // Flush what a pass has printed, or the child would print it as its own.
  fflush(stdout);
  pid_t child = transcript < 0 ? -1 : fork();
  if (child < 0)
    return fail("cannot start a process: {0}", sys::StrError());
  if (child == 0)
    becomeProgram(executable, transcript, cpuSeconds);
  int status = 0;
  rusage usage = {};
  sys::RetryAfterSignal(-1, wait4, child, &status, 0, &usage);

  auto text = MemoryBuffer::getOpenFile(transcript, "", /*FileSize=*/-1);
  if (!text)
    return fail("cannot read a program's output: {0}",
                text.getError().message());
  Behaviour behaviour = {(*text)->getBuffer().str()};
  for (timeval time : {usage.ru_utime, usage.ru_stime})
    behaviour.cpuSeconds += double(time.tv_sec) + double(time.tv_usec) * 1e-6;
  if (WIFSIGNALED(status))
    behaviour.transcript += behaviour.death = describeSignal(WTERMSIG(status));
  else if (WEXITSTATUS(status) != 0)
    behaviour.transcript += formatv("exits with code {0}", WEXITSTATUS(status));
  return behaviour;
}

std::optional<std::string> slotbench::describeChange(const Behaviour &before,
                                                     const Behaviour &after) {
  if (before.transcript == after.transcript)
    return std::nullopt;
  size_t same = mismatch(before.transcript, after.transcript).first -
                before.transcript.begin();
  // Find the start of the line that differs. If it is the first line, `rfind`
  // gives -1, and so the start is 0.
  size_t start = StringRef(before.transcript).take_front(same).rfind('\n') + 1;
  auto lineOf = [&](StringRef transcript) {
    constexpr size_t margin = 60;
    size_t from = std::max(start, same - std::min(same, margin));
    return transcript.substr(from, 2 * margin).split('\n').first;
  };
  return formatv("before: {0}; after: {1}", lineOf(before.transcript),
                 lineOf(after.transcript));
}
