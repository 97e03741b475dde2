// Rounds numbers to three digits, and chooses their units.

#include "bench/support/Format.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;

static std::string threeDigits(double value) {
  if (value >= 99.95)
    return slotbench::formatCount(value);
  return formatv(value >= 9.995 ? "{0:F1}" : "{0:F2}", value);
}

/// Formats `value` in the first of `units` in which it is under a thousand.
/// Each unit is `step` times the one before. A whole number of the smallest
/// unit gets no decimals.
static std::string scaled(double value, double step,
                          ArrayRef<StringRef> units) {
  size_t unit = 0;
  for (; value >= 999.5 && unit + 1 < units.size(); ++unit)
    value /= step;
  bool whole = unit == 0 && value == std::floor(value);
  return (whole ? slotbench::formatCount(value) : threeDigits(value)) + " " +
         units[unit].str();
}

std::string slotbench::formatTime(double nanoseconds) {
  return scaled(nanoseconds, 1000, {"ns", "us", "ms", "s"});
}

std::string slotbench::formatBytes(double bytes) {
  return scaled(bytes, 1024, {"B", "KiB", "MiB", "GiB"});
}

std::string slotbench::formatCount(double count) {
  if (!(std::abs(count) < 1e18))
    return formatv("{0:e2}", count);
  return formatv("{0:N}", std::llround(count));
}

std::string slotbench::formatLargeCount(double count) {
  return count < 1e6 ? formatCount(count)
                     : scaled(count, 1000, {"", "k", "M", "G", "T"});
}

std::string slotbench::formatRatio(double ratio) {
  if (ratio < 0.0995)
    return formatv("{0:F4}x", ratio);
  return threeDigits(ratio) + "x";
}

std::string slotbench::formatChange(double fraction) {
  double percent = std::abs(fraction) * 100;
  std::string digits =
      percent >= 99.95
          ? formatCount(percent)
          : formatv(percent >= 0.995 ? "{0:F1}" : "{0:F2}", percent).str();
  return (fraction < 0 ? "-" : "+") + digits + "%";
}

std::string slotbench::formatPlural(size_t count, StringRef noun) {
  return formatv("{0:N} {1}{2}", count, noun, count == 1 ? "" : "s");
}
