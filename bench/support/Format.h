// Numbers as people read them. The output never depends on the locale.

#ifndef SLOTBENCH_SUPPORT_FORMAT_H
#define SLOTBENCH_SUPPORT_FORMAT_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace slotbench {

/// "850 ns", "12.3 us", "4.20 ms", "1.50 s".
std::string formatTime(double nanoseconds);
/// "512 B", "1.50 KiB", "240 MiB".
std::string formatBytes(double bytes);
/// "4,096": every digit.
std::string formatCount(double count);
/// "4,096", "270 M", "1.25 G": every digit below a million.
std::string formatLargeCount(double count);
/// "0.52x", "12.3x", "1,200x".
std::string formatRatio(double ratio);
/// 0.052 gives "+5.2%".
std::string formatChange(double fraction);
/// "1 cell", "2 cells".
std::string formatPlural(size_t count, llvm::StringRef noun);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_FORMAT_H
