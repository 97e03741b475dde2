// Switches stacks with ucontext.

#include "bench/ir/LargeStack.h"

#include "llvm/Support/ErrorHandling.h"

#include <sys/mman.h>
#include <ucontext.h>

/// The stack only reserves address space. A page costs memory once it is used.
static constexpr size_t kStackBytes = size_t(512) << 20;

static thread_local llvm::function_ref<void()> running;

static void *mapStack() {
  void *stack =
      mmap(nullptr, kStackBytes, PROT_READ | PROT_WRITE,
           MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (stack == MAP_FAILED)
    llvm::report_bad_alloc_error("cannot map a stack");
  mprotect(stack, 1 << 16, PROT_NONE);
  return stack;
}

void slotbench::onLargeStack(llvm::function_ref<void()> action) {
  if (running)
    return action();
  static thread_local void *stack = mapStack();
  ucontext_t caller, callee;
  getcontext(&callee);
  callee.uc_stack = {.ss_sp = stack, .ss_size = kStackBytes};
  callee.uc_link = &caller;
  makecontext(&callee, [] { running(); }, 0);
  running = action;
  swapcontext(&caller, &callee);
  running = nullptr;
}
