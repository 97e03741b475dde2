// A metric's value, with its unit.

#include "bench/results/Metrics.h"
#include "bench/support/Format.h"

std::string slotbench::formatValue(Metric metric, double value) {
  switch (infoOf(metric).unit) {
  case Unit::Nanoseconds:
    return formatTime(value);
  case Unit::Bytes:
    return formatBytes(value);
  case Unit::Count:
    return formatLargeCount(value);
  }
  llvm_unreachable("every unit is handled");
}
