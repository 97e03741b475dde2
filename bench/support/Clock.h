// The monotonic clock that is used for time limits and progress.

#ifndef SLOTBENCH_SUPPORT_CLOCK_H
#define SLOTBENCH_SUPPORT_CLOCK_H

#include <chrono>

namespace slotbench {

using Clock = std::chrono::steady_clock;

inline double secondsSince(Clock::time_point start) {
  return std::chrono::duration<double>(Clock::now() - start).count();
}

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_CLOCK_H
