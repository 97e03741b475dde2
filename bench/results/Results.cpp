// The names of statuses, methods and cells.

#include "bench/results/Results.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

// These are in the order of their enumerations.
static constexpr StringLiteral kStatusNames[] = {
    "ok",         "timeout",      "out-of-memory", "crash",
    "invalid-ir", "wrong-result", "unsupported",   "skipped"};
static constexpr StringLiteral kMethodNames[] = {"in-process", "tool",
                                                 "foreign"};
static constexpr StringLiteral kWorkNames[] = {"slots", "bytes", "unknown"};

template <typename Enum>
static Expected<Enum> parseName(StringRef kind, StringRef name,
                                ArrayRef<StringLiteral> names) {
  const StringLiteral *found = find(names, name);
  if (found == names.end())
    return unknownName(kind, name,
                       std::vector<std::string>(names.begin(), names.end()));
  return static_cast<Enum>(found - names.begin());
}

StringRef slotbench::nameOf(Status status) {
  return kStatusNames[static_cast<size_t>(status)];
}

StringRef slotbench::nameOf(Method method) {
  return kMethodNames[static_cast<size_t>(method)];
}

StringRef slotbench::nameOf(Work work) {
  return kWorkNames[static_cast<size_t>(work)];
}

Expected<Work> slotbench::parseWork(StringRef name) {
  return parseName<Work>("work", name, kWorkNames);
}

Expected<Status> slotbench::parseStatus(StringRef name) {
  return parseName<Status>("status", name, kStatusNames);
}

Expected<Method> slotbench::parseMethod(StringRef name) {
  return parseName<Method>("method", name, kMethodNames);
}

std::string CellKey::name() const {
  if (variant.empty())
    return workload;
  return workload + "/" + variant + "/" + std::to_string(slots);
}

std::string slotbench::nameOfNamesake(StringRef name, size_t index) {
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
