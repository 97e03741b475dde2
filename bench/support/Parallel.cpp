// Hands tasks to a pool of threads.

#include "bench/support/Parallel.h"
#include "bench/support/Resources.h"

#include "llvm/Support/ThreadPool.h"

#include <atomic>

using namespace llvm;
using namespace slotbench;

void slotbench::runInParallel(size_t count, unsigned jobs,
                              function_ref<void(size_t)> task) {
  DefaultThreadPool pool(hardware_concurrency(jobs ? jobs : usableCores()));
  for (size_t index = 0; index < count; ++index)
    pool.async([task, index] { task(index); });
  pool.wait();
}

Error slotbench::tryInParallel(size_t count, function_ref<Error(size_t)> task,
                               unsigned jobs) {
  std::atomic<bool> hasFailed = false;
  std::string message;
  runInParallel(count, jobs, [&](size_t index) {
    if (hasFailed)
      return;
    if (Error error = task(index)) {
      std::string text = toString(std::move(error));
      if (!hasFailed.exchange(true))
        message = std::move(text);
    }
  });
  return hasFailed ? createStringError(message) : Error::success();
}
