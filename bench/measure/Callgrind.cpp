// Starts Callgrind, and reads its profile format.

#include "bench/measure/Callgrind.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxFunctions = 50;
static constexpr size_t kMaxFunctionName = 200;

void slotbench::runUnderCallgrind(ProcessRequest &request,
                                  ArrayRef<std::string> options) {
  // With this variable, Valgrind would download symbols for every library.
  std::vector<std::string> argv = {"env", "--unset=DEBUGINFOD_URLS"};
  append_values(argv, "valgrind", "--tool=callgrind", "--quiet",
                "--command-line-only=yes", "--vgdb=no",
                "--callgrind-out-file=/proc/thread-self/fd/2",
                "--compress-strings=no", "--separate-recs=1");
  append_range(argv, options);
  append_range(argv, request.argv);
  request.argv = std::move(argv);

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
  for (auto [cost, name] : ArrayRef(ranked).take_front(kMaxFunctions))
    heaviest[name.str()] = cost;
  return heaviest;
}

/// Valgrind knows only the offset of a function that a library does not export.
static std::string nameFunction(StringRef function, StringRef object) {
  uint64_t offset = 0;
  if (!function.starts_with("0x") || function.getAsInteger(0, offset))
    return function.take_front(kMaxFunctionName).str();
  return formatv("{0}+{1:x}", sys::path::filename(object), offset);
}

static Profile parseProfile(StringRef text) {
  Profile profile;
  StringMap<uint64_t> costs;
  StringRef object;
  std::string function;
  bool isCallCost = false;
  for (StringRef line : split(text, '\n')) {
    // A cost line is a position and a count. After `calls=`, the count is the
    // callee's.
    uint64_t count = 0;
    if (line.consume_front("ob=")) {
      object = line;
    } else if (line.consume_front("fn=")) {
      function = nameFunction(line, object);
    } else if (!isCallCost && line.find_first_of("0123456789+-*") == 0 &&
               !line.rsplit(' ').second.getAsInteger(10, count) && count) {
      costs[function] += count;
      profile.instructions += count;
    }
    isCallCost = line.starts_with("calls=");
  }
  profile.functions = keepHeaviest(costs);
  return profile;
}

std::optional<Profile> slotbench::takeProfile(std::string &errors) {
  size_t start = errors.find("# callgrind format");
  size_t totals = errors.find("\ntotals:", start);
  if (totals == std::string::npos)
    return std::nullopt;
  size_t length = errors.find('\n', totals + 1) - start;
  Profile profile = parseProfile(StringRef(errors).substr(start, length));
  errors.erase(start, length);
  return profile;
}
