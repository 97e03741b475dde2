// Names and thresholds for a series: one metric's values over many commits.

#include "bench/history/Series.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

bool Series::rises(double from, double to, double share) const {
  if (kind == Kind::Exponent)
    return to > from + share * threshold;
  return to > from * (1 + share * threshold) && to > from + share * leastChange;
}

std::string Series::subject() const {
  return kind == Kind::Exponent ? cell.workload + "/" + cell.variant
                                : cell.name();
}

std::string Series::id() const {
  std::string figure = infoOf(metric).name.str();
  if (kind == Kind::Exponent)
    figure += " exponent";
  else if (kind != Kind::Value)
    figure = kind == Kind::Failure ? "failure" : "limit";
  return formatv("{0} {1} {2:x-16}", subject(), figure, conditions);
}

std::string HistoryRun::shortCommit() const {
  bool isHash = commit.size() >= 40 && all_of(commit, isHexDigit);
  return isHash ? commit.substr(0, 10) : commit;
}
