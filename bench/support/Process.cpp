// Starts, watches and reaps a child. llvm::sys::ExecuteAndWait offers no pipes,
// process groups or fractional timeouts, and times out by a process-wide alarm.

#include "bench/support/Process.h"
#include "bench/support/Clock.h"
#include "bench/support/Errors.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/Program.h"

#include <array>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <poll.h>
#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;
using namespace slotbench;

namespace {

class Descriptor {
public:
  explicit Descriptor(int fd = -1) : fd(fd) {}
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;
  ~Descriptor() { reset(); }

  int get() const { return fd; }
  void reset(int next = -1) {
    if (fd >= 0)
      close(fd);
    fd = next;
  }

private:
  int fd;
};

struct Pipe {
  Descriptor reader, writer;

  bool open() {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
      return false;
    reader.reset(ends[0]);
    writer.reset(ends[1]);
    return true;
  }
};

struct Channels {
  /// The child's standard input. We keep its reading end open too, so that
  /// writing to a dead child cannot raise SIGPIPE.
  Pipe input;
  Pipe output, errors;
  /// Carries `errno` if the program cannot be executed.
  Pipe startup;
  /// Nothing is ever written to this pipe. When its writing end closes, because
  /// this process has died, the kernel kills the child's process group.
  Pipe lifeline;

  bool open() {
    return input.open() && output.open() && errors.open() && startup.open() &&
           lifeline.open() &&
           fcntl(input.writer.get(), F_SETFL, O_NONBLOCK) == 0;
  }
};

} // namespace

/// A running child, with our ends of its standard streams.
class slotbench::Process {
public:
  explicit Process(const ProcessRequest &request)
      : unsent(request.input), limits(request.limits),
        maxOutputBytes(request.maxOutputBytes) {}
  ~Process() {
    if (child)
      finish();
  }

  Error start(const ProcessRequest &request);
  /// Serves the streams until `isDone` holds and nothing is left to read.
  /// Returns false if the child exits or passes a limit before `isDone` holds.
  bool waitUntil(function_ref<bool(ProcessResult &)> isDone);
  /// Kills the child if it still runs, and tells how it ended.
  ProcessResult finish();

  /// The standard input that remains to be written.
  StringRef unsent;
  /// Whether standard input is closed once `unsent` is empty.
  bool closesInput = true;

private:
  Channels channels;
  pid_t child = 0;
  Limits limits;
  size_t maxOutputBytes;
  ProcessResult result;
};

static std::vector<char *> toPointers(ArrayRef<std::string> strings) {
  std::vector<char *> pointers;
  for (const std::string &text : strings)
    pointers.push_back(const_cast<char *>(text.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

/// Runs between `fork` and `exec`, where only system calls are safe.
[[noreturn]] static void becomeChild(const Channels &channels,
                                     const char *program, char **argv,
                                     bool fixedAddresses) {
  setpgid(0, 0);
  // The `lifeline` pipe kills grandchildren too, but not a child that closes
  // its descriptors. The parent-death signal covers that child.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  int lifeline = channels.lifeline.reader.get();
  fcntl(lifeline, F_SETOWN, -getpid());
  fcntl(lifeline, F_SETSIG, SIGKILL);
  fcntl(lifeline, F_SETFL, O_ASYNC);
  fcntl(lifeline, F_SETFD, 0);
  // Crashes are results here, and a core file of each would fill the disk.
  const rlimit noCore = {0, 0};
  setrlimit(RLIMIT_CORE, &noCore);
  dup2(channels.input.reader.get(), STDIN_FILENO);
  // If this process has no standard input, the pipe is descriptor 0 already.
  // `dup2` then does nothing, so close-on-exec must be cleared by hand.
  fcntl(STDIN_FILENO, F_SETFD, 0);
  dup2(channels.output.writer.get(), STDOUT_FILENO);
  dup2(channels.errors.writer.get(), STDERR_FILENO);
  if (fixedAddresses)
    personality(ADDR_NO_RANDOMIZE);
  execv(program, argv);
  int cause = errno;
  std::ignore = write(channels.startup.writer.get(), &cause, sizeof cause);
  _exit(127);
}

static Expected<pid_t> spawn(const ProcessRequest &request,
                             Channels &channels) {
  const std::string &name = request.argv.front();
  ErrorOr<std::string> program = sys::findProgramByName(name);
  if (!program)
    return fail("cannot run '{0}': no such program in PATH", name);
  std::vector<char *> argv = toPointers(request.argv);

  pid_t child = channels.open() ? fork() : -1;
  if (child < 0)
    return fail("cannot run '{0}': {1}", name, sys::StrError());
  if (child == 0)
    becomeChild(channels, program->c_str(), argv.data(),
                request.fixedAddresses);

  for (Pipe *pipe : {&channels.output, &channels.errors, &channels.startup})
    pipe->writer.reset();
  int cause = 0;
  if (sys::RetryAfterSignal(-1, read, channels.startup.reader.get(), &cause,
                            sizeof cause) <= 0)
    return child;
  sys::RetryAfterSignal(-1, waitpid, child, nullptr, 0);
  return fail("cannot run '{0}': {1}", name, sys::StrError(cause));
}

/// Returns the resident memory of `root` and its descendants. We poll this
/// because a limit on address space would count the mapped libraries, and would
/// make running out of memory look like any other crash.
static uint64_t residentBytes(pid_t root) {
  uint64_t total = 0;
  for (std::vector<pid_t> pending = {root}; !pending.empty();) {
    pid_t pid = pending.back();
    pending.pop_back();
    uint64_t mapped = 0, resident = 0;
    std::ifstream(formatv("/proc/{0}/statm", pid).str()) >> mapped >> resident;
    total += resident * getpagesize();
    std::ifstream children(formatv("/proc/{0}/task/{0}/children", pid).str());
    for (pid_t child = 0; children >> child;)
      pending.push_back(child);
  }
  return total;
}

/// Writes as much of `unsent` as the pipe takes.
static void feed(Descriptor &writer, StringRef &unsent) {
  ssize_t count = write(writer.get(), unsent.data(), unsent.size());
  unsent = unsent.drop_front(std::max<ssize_t>(count, 0));
}

static void drain(Descriptor &reader, std::string &text) {
  std::array<char, 1 << 16> buffer;
  ssize_t count = sys::RetryAfterSignal(-1, read, reader.get(), buffer.data(),
                                        buffer.size());
  if (count > 0)
    text.append(buffer.data(), count);
  else
    reader.reset();
}

Error Process::start(const ProcessRequest &request) {
  return spawn(request, channels).moveInto(child);
}

/// A child that has exited is not reaped here, so that the id of its process
/// group cannot be reused before `finish` kills that group.
bool Process::waitUntil(function_ref<bool(ProcessResult &)> isDone) {
  constexpr int tickMilliseconds = 25;
  Clock::time_point lastPoll = Clock::now(), lastMemoryPoll = lastPoll;
  double seconds = 0;

  for (int closedPolls = 0; result.ending == ProcessResult::Exited;) {
    if (unsent.empty() && closesInput)
      channels.input.writer.reset();
    siginfo_t exit = {};
    waitid(P_PID, child, &exit, WEXITED | WNOHANG | WNOWAIT);
    pollfd streams[] = {
        {channels.output.reader.get(), POLLIN},
        {channels.errors.reader.get(), POLLIN},
        {unsent.empty() ? -1 : channels.input.writer.get(), POLLOUT}};
    // A child's streams close a moment before its exit can be seen, so poll
    // quickly for a while once they have.
    bool closing =
        streams[0].fd < 0 && streams[1].fd < 0 && ++closedPolls < 100;
    int pollMilliseconds = closing ? 1 : tickMilliseconds;
    bool done = isDone(result), isOver = done || exit.si_pid;
    if (poll(streams, std::size(streams), isOver ? 0 : pollMilliseconds) == 0 &&
        isOver)
      return done;
    if (streams[0].revents)
      drain(channels.output.reader, result.output);
    if (streams[1].revents)
      drain(channels.errors.reader, result.errors);
    if (streams[2].revents)
      feed(channels.input.writer, unsent);

    // A gap of over a second means that this process was stopped, as by Ctrl-Z.
    // The child may have been blocked on a pipe, so that time is not counted.
    seconds +=
        std::min(secondsSince(std::exchange(lastPoll, Clock::now())), 1.0);
    if (std::max(result.output.size(), result.errors.size()) > maxOutputBytes) {
      result.ending = ProcessResult::Flooded;
    } else if (limits.timeoutSeconds > 0 && seconds > limits.timeoutSeconds) {
      result.ending = ProcessResult::TimedOut;
    } else if (limits.memoryBytes &&
               secondsSince(lastMemoryPoll) * 1e3 >= tickMilliseconds) {
      lastMemoryPoll = Clock::now();
      if (residentBytes(child) > limits.memoryBytes)
        result.ending = ProcessResult::OutOfMemory;
    }
  }
  return false;
}

ProcessResult Process::finish() {
  kill(-child, SIGKILL);
  kill(child, SIGKILL); // The child may have left its process group.
  int status = 0;
  rusage usage = {};
  sys::RetryAfterSignal(-1, wait4, std::exchange(child, 0), &status, 0, &usage);
  result.peakRssBytes = uint64_t(usage.ru_maxrss) << 10;
  result.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);

  if (result.ending != ProcessResult::Exited)
    return std::move(result);
  // A shell reports the signal that killed its command as 128 plus the number.
  bool wasKilled =
      result.code == (WIFSIGNALED(status) ? SIGKILL : 128 + SIGKILL);
  // A peak above the limit counts even if it fell between two polls, so that
  // the result does not depend on when we polled.
  bool passedLimit =
      limits.memoryBytes && result.peakRssBytes > limits.memoryBytes;
  result.wasKilledByKernel = wasKilled && !passedLimit;
  if (passedLimit || wasKilled)
    result.ending = ProcessResult::OutOfMemory;
  else if (WIFSIGNALED(status))
    result.ending = ProcessResult::Signalled;
  return std::move(result);
}

Expected<ProcessResult> slotbench::runProcess(const ProcessRequest &request) {
  Process process(request);
  if (Error error = process.start(request))
    return error;
  process.waitUntil([](ProcessResult &) { return false; });
  return process.finish();
}

RestartingProcess::RestartingProcess(MakeRequest makeRequest)
    : makeRequest(std::move(makeRequest)) {}

RestartingProcess::~RestartingProcess() = default;

Error RestartingProcess::await(function_ref<bool(ProcessResult &)> takeAnswer,
                               StringRef question) {
  if (!child) {
    input.clear();
    Expected<ProcessRequest> request = makeRequest(input);
    if (!request)
      return request.takeError();
    request->input = input;
    auto started = std::make_unique<Process>(*request);
    if (Error error = started->start(*request))
      return error;
    child = std::move(started);
  }
  if (!question.empty()) {
    child->unsent = question;
    child->closesInput = false;
  }
  bool isAnswered = false;
  if (!child->waitUntil([&](ProcessResult &streams) {
        return isAnswered = isAnswered || takeAnswer(streams);
      }) &&
      !isAnswered)
    death = std::exchange(child, nullptr)->finish();
  return Error::success();
}

static std::string describeCause(const ProcessResult &result,
                                 const Limits &limits) {
  switch (result.ending) {
  case ProcessResult::Exited:
    return formatv("exited with code {0}", result.code);
  case ProcessResult::Signalled:
    return formatv("was killed by signal {0} ({1})", result.code,
                   strsignal(result.code));
  case ProcessResult::TimedOut:
    return formatv("passed the time limit of {0} s",
                   format("%g", limits.timeoutSeconds));
  case ProcessResult::OutOfMemory:
    if (result.wasKilledByKernel)
      return "was killed from outside by SIGKILL, as the kernel does when the "
             "machine or the container is out of memory";
    return formatv("passed the memory limit of {0} MiB",
                   limits.memoryBytes >> 20);
  case ProcessResult::Flooded:
    return "flooded its output";
  }
  llvm_unreachable("every ending is handled");
}

std::string slotbench::describeEnding(const ProcessResult &result,
                                      const Limits &limits) {
  constexpr size_t maxExcerptBytes = 600;
  std::string text = describeCause(result, limits);
  StringRef errors = StringRef(result.errors).trim();
  if (!errors.empty())
    text += ": " + errors.take_front(maxExcerptBytes).str();
  if (errors.size() > maxExcerptBytes)
    text += "...";
  return text;
}
