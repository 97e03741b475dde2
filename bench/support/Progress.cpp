// Draws the progress bar on a terminal, or prints progress lines to a log.

#include "bench/support/Progress.h"
#include "bench/support/Text.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/raw_ostream.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;

static constexpr StringLiteral kClearLine = "\r\x1b[K";

Progress::Progress(double totalWork)
    : hasBar(sys::Process::StandardErrIsDisplayed()), started(Clock::now()),
      totalWork(totalWork) {}

Progress::~Progress() {
  if (hasBar)
    errs() << kClearLine;
}

double Progress::getFraction() const {
  return doneWork < totalWork ? doneWork / totalWork : 1;
}

void Progress::draw() const {
  if (!hasBar)
    return;
  constexpr size_t width = 20;
  double fraction = getFraction();
  std::string bar(size_t(fraction * width), '#');
  bar.resize(width, '.');
  std::string left = "-:--";
  if (fraction > 0) {
    auto seconds =
        std::lround(secondsSince(started) * (1 - fraction) / fraction);
    left = formatv("{0}:{1,0+2}", seconds / 60, seconds % 60);
  }
  // The escape codes turn line wrapping off, so that a long line is cut at the
  // edge of the terminal and can still be redrawn in place.
  errs() << formatv("{0}\x1b[?7l[{1}] {2,3}% {3} left  {4}\x1b[?7h", kClearLine,
                    bar, int(fraction * 100), left, activity)
                .str();
}

void Progress::show(const Twine &text) {
  std::scoped_lock lock(mutex);
  activity = plainText(text.str());
  draw();
}

void Progress::advance(double work, const Twine &line) {
  std::scoped_lock lock(mutex);
  doneWork += work;
  if (std::string text = plainText(line.str()); !hasBar && !text.empty())
    errs() << formatv("[{0,3}%] {1}\n", int(getFraction() * 100), text).str();
  draw();
}

void Progress::skip(double work) {
  std::scoped_lock lock(mutex);
  totalWork -= work;
}

void Progress::note(const Twine &line) {
  std::scoped_lock lock(mutex);
  errs() << (hasBar ? kClearLine : "") << plainText(line.str()) + "\n";
  draw();
}
