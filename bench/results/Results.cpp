// Formats benchmark names, values and differences between machines as text.

#include "bench/results/Results.h"
#include "bench/support/Format.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

Expected<Status> slotbench::parseStatus(StringRef name) {
  const StringLiteral *found = find(kStatusNames, name);
  if (found == std::end(kStatusNames))
    return createStringError("unknown status '" + name + "'");
  return static_cast<Status>(found - kStatusNames);
}

std::string CellKey::name() const {
  if (variant.empty())
    return workload;
  return workload + "/" + variant + "/" + std::to_string(slots);
}

std::string slotbench::numberedName(StringRef name, size_t index) {
  return index == 0 ? name.str() : formatv("{0} #{1}", name, index + 1).str();
}

std::string slotbench::describeDifference(const Facts &base,
                                          const Facts &other) {
  std::map<StringRef, std::pair<StringRef, StringRef>> sides;
  for (const auto &[name, value] : base)
    sides[name].first = value;
  for (const auto &[name, value] : other)
    sides[name].second = value;
  auto shown = [](StringRef value) {
    return value.empty() ? "unknown" : value;
  };
  std::vector<std::string> differences;
  for (const auto &[name, values] : sides)
    if (values.first != values.second)
      differences.push_back(formatv("{0}: {1} against {2}", name,
                                    shown(values.first), shown(values.second)));
  return join(differences, "; ");
}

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
