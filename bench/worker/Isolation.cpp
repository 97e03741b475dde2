// Runs an action in a forked process, and reports stack overflows.

#include "bench/worker/Isolation.h"

#include "llvm/ADT/StringRef.h"

#include <csignal>
#include <cstdlib>
#include <sys/resource.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

void slotbench::runIsolated(llvm::function_ref<void()> action) {
  pid_t child = fork();
  if (child == 0) {
    std::thread(action).join();
    _exit(0);
  }
  int status = 0;
  if (child < 0 || waitpid(child, &status, 0) != child)
    _exit(EXIT_FAILURE);
  if (WIFSIGNALED(status))
    raise(WTERMSIG(status));
  if (status != 0)
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : EXIT_FAILURE);
}

static intptr_t stackEnd;

static void onFault(int number, siginfo_t *fault, void *) {
  constexpr llvm::StringLiteral text = "stack overflow\n";
  constexpr intptr_t slack = 1 << 20;
  if (std::abs(reinterpret_cast<intptr_t>(fault->si_addr) - stackEnd) < slack)
    std::ignore = write(STDERR_FILENO, text.data(), text.size());
  raise(number);
}

void slotbench::explainStackOverflow() {
  rlimit limit = {};
  getrlimit(RLIMIT_STACK, &limit);
  stackEnd = reinterpret_cast<intptr_t>(__builtin_frame_address(0)) -
             intptr_t(limit.rlim_cur);
  static char spareStack[1 << 16];
  const stack_t spare = {.ss_sp = spareStack, .ss_size = sizeof spareStack};
  sigaltstack(&spare, nullptr);
  struct sigaction action = {};
  action.sa_sigaction = onFault;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  sigaction(SIGSEGV, &action, nullptr);
}
