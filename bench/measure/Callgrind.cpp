// Starts Callgrind, and reads its profile format.

#include "bench/measure/Callgrind.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

#include <unistd.h>

using namespace llvm;
using namespace slotbench;

static constexpr size_t maxFunctions = 50;
static constexpr size_t maxFunctionName = 200;

void slotbench::runUnderCallgrind(ProcessRequest &request,
                                  ArrayRef<std::string> options) {
  std::vector<std::string> argv = {"valgrind",
                                   "--tool=callgrind",
                                   "--quiet",
                                   "--command-line-only=yes",
                                   "--vgdb=no",
                                   "--callgrind-out-file=/dev/stderr",
                                   "--compress-strings=no",
                                   "--dump-line=no",
                                   "--separate-recs=1"};
  append_range(argv, options);
  append_range(argv, request.argv);
  request.argv = std::move(argv);

  // With this variable, Valgrind would download symbols for every library.
  if (!request.environment) {
    request.environment.emplace();
    for (char **entry = environ; *entry; ++entry)
      if (!StringRef(*entry).starts_with("DEBUGINFOD_URLS="))
        request.environment->emplace_back(*entry);
  }
  Limits &limits = request.limits;
  if (limits.timeoutSeconds > 0)
    limits.timeoutSeconds = limits.timeoutSeconds * 100 + 60;
  if (limits.memoryBytes)
    limits.memoryBytes = limits.memoryBytes * 2 + (uint64_t(2) << 30);
}

static std::map<std::string, uint64_t>
keepHeaviest(const StringMap<uint64_t> &costs) {
  std::vector<std::pair<uint64_t, StringRef>> ranked;
  for (const auto &entry : costs)
    ranked.emplace_back(entry.second, entry.first());
  sort(ranked, std::greater());
  std::map<std::string, uint64_t> heaviest;
  for (auto [cost, name] : ArrayRef(ranked).take_front(maxFunctions))
    heaviest[name.str()] = cost;
  return heaviest;
}

std::optional<Profile> slotbench::takeProfile(std::string &errors) {
  size_t start = errors.rfind("# callgrind format");
  if (start == std::string::npos)
    return std::nullopt;
  Profile profile;
  StringMap<uint64_t> costs;
  StringRef function;
  bool isCallCost = false;
  for (StringRef line : split(StringRef(errors).substr(start), '\n')) {
    // A cost line is a position and a count. After `calls=`, the count is the
    // callee's.
    uint64_t count = 0;
    if (line.consume_front("fn="))
      function = line.take_front(maxFunctionName);
    else if (!isCallCost && !line.empty() &&
             (isDigit(line[0]) || StringRef("+-*").contains(line[0])) &&
             !line.rsplit(' ').second.getAsInteger(10, count) && count) {
      costs[function] += count;
      profile.instructions += count;
    }
    isCallCost = line.starts_with("calls=");
  }
  profile.functions = keepHeaviest(costs);
  errors.resize(start);
  return profile;
}
