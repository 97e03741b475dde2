// Progress on standard error: a bar with the time left on a terminal, and plain
// lines anywhere else.

#ifndef SLOTBENCH_SUPPORT_PROGRESS_H
#define SLOTBENCH_SUPPORT_PROGRESS_H

#include "bench/support/Clock.h"

#include "llvm/ADT/Twine.h"

#include <mutex>

namespace slotbench {

/// Tracks work in any unit that is roughly proportional to time. Thread-safe.
class Progress {
public:
  explicit Progress(double totalWork);
  /// Clears the bar.
  ~Progress();

  /// Names the work in hand, beside the bar.
  void show(const llvm::Twine &text);
  /// Counts work as done. `line`, if any, is printed where there is no bar.
  void advance(double work, const llvm::Twine &line = "");
  /// Drops work that turned out not to be needed.
  void skip(double work);
  /// Prints a line that stays, above the bar.
  void note(const llvm::Twine &line);

private:
  double getFraction() const;
  void draw() const;

  const bool hasBar;
  const Clock::time_point started;
  std::mutex mutex;
  double totalWork;
  double doneWork = 0;
  std::string activity;
};

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_PROGRESS_H
