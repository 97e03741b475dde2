// Starts Callgrind, and reads its profile format.

#include "bench/measure/Callgrind.h"
#include "bench/measure/StrippedCopies.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxFunctions = 50;
static constexpr size_t kMaxFunctionName = 200;
static constexpr size_t kRoomForProfiles = size_t(256) << 20;

void slotbench::runUnderCallgrind(ProcessRequest &request,
                                  ArrayRef<std::string> options) {
  // If DEBUGINFOD_URLS is set, Valgrind downloads symbols for every library.
  std::vector<std::string> argv = {"env", "--unset=DEBUGINFOD_URLS"};
  if (std::string path = useStrippedCopies(request.argv); !path.empty())
    argv.push_back("LD_LIBRARY_PATH=" + path);
  append_values(argv, "valgrind", "--tool=callgrind", "--quiet",
                "--command-line-only=yes", "--vgdb=no",
                "--callgrind-out-file=/proc/thread-self/fd/2",
                "--combine-dumps=yes", "--compress-strings=no",
                "--separate-recs=1");
  append_range(argv, options);
  append_range(argv, request.argv);
  request.argv = std::move(argv);

  request.maxOutputBytes += kRoomForProfiles;
  Limits &limits = request.limits;
  if (limits.timeoutSeconds > 0)
    limits.timeoutSeconds = limits.timeoutSeconds * 100 + 60;
  if (limits.memoryBytes)
    limits.memoryBytes = limits.memoryBytes * 2 + (uint64_t(2) << 30);
}

std::map<std::string, uint64_t> Profile::heaviestFunctions() const {
  StringMap<uint64_t> costs;
  for (const auto &[name, function] : functions)
    if (function.instructions)
      costs[StringRef(name).take_front(kMaxFunctionName)] +=
          function.instructions;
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
    return function.str();
  return formatv("{0}+{1:x}", object, offset);
}

static Profile parseProfile(StringRef text) {
  Profile profile;
  StringRef object, calleeObject;
  ProfiledFunction *function = nullptr;
  ProfiledCall *call = nullptr;
  bool isCallCost = false;
  for (StringRef line : split(text, '\n')) {
    bool followsCall = std::exchange(isCallCost, false);
    uint64_t count = 0;
    if (line.consume_front("desc: Trigger: ")) {
      profile.isAtExit = line == "Program termination";
      if (line.consume_front("Client Request: "))
        profile.label = line;
    } else if (line.consume_front("ob=")) {
      object = sys::path::filename(line);
    } else if (line.consume_front("cob=")) {
      calleeObject = sys::path::filename(line);
    } else if (line.consume_front("fn=")) {
      function = &profile.functions[nameFunction(line, object)];
      function->object = object;
    } else if (function && line.consume_front("cfn=")) {
      call = &function->calls[nameFunction(
          line, calleeObject.empty() ? object : calleeObject)];
      calleeObject = "";
    } else if (call && line.consume_front("calls=")) {
      if (!line.split(' ').first.getAsInteger(10, count))
        call->count += count;
      isCallCost = true;
    } else if (function && line.find_first_of("0123456789+-*") == 0 &&
               !line.rsplit(' ').second.getAsInteger(10, count)) {
      // A cost line is a position and a count. After `calls=`, the count is the
      // callee's.
      (followsCall ? call->instructions : function->instructions) += count;
      profile.instructions += followsCall ? 0 : count;
    }
  }
  return profile;
}

std::optional<Profile> slotbench::takeProfile(std::string &errors) {
  // Only the first profile of a process has the file's header.
  size_t start =
      std::min(errors.find("# callgrind format"), errors.find("part: "));
  size_t end = errors.find(
      '\n', std::min(errors.find("\ntotals:", start), errors.size()) + 1);
  if (end == std::string::npos)
    return std::nullopt;
  Profile profile = parseProfile(StringRef(errors).slice(start, end));
  errors.erase(start, end - start);
  return profile;
}

std::string slotbench::describeEndingUnderCallgrind(ProcessResult &result,
                                                    const Limits &limits) {
  while (takeProfile(result.errors))
    continue;
  if (StringRef(result.errors).contains("debuginfo reader"))
    return "has debug info that this Valgrind cannot read; name the program in "
           "the variant itself and not in a script, or build it with -gdwarf-4";
  return describeEnding(result, limits);
}
