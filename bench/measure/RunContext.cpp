// Gathers the facts of the machine, the toolchain and the checkout.

#include "bench/measure/RunContext.h"
#include "bench/measure/Checkout.h"
#include "bench/support/Installation.h"
#include "bench/support/Shell.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Threading.h"
#include "llvm/Support/xxhash.h"
#include "llvm/TargetParser/Host.h"

#include <ctime>
#include <gnu/libc-version.h>
#include <sys/utsname.h>

using namespace llvm;
using namespace slotbench;

/// Returns the CPU's model name, which Linux leaves out on some processors.
static std::string readCpuModel() {
  auto info = MemoryBuffer::getFileAsStream("/proc/cpuinfo");
  StringRef text = info ? (*info)->getBuffer() : "";
  StringRef line = text.split("model name").second.split('\n').first;
  return line.split(':').second.trim().str();
}

static Host describeHost() {
  utsname system = {};
  uname(&system);
#ifdef NDEBUG
  const char *build = "release";
#else
  const char *build = "debug";
#endif
  return {system.nodename,
          {{"arch", system.machine},
           {"cpu", readCpuModel()},
           {"cpu_family", sys::getHostCPUName().str()},
           {"cpus", utostr(hardware_concurrency().compute_thread_count())}},
          {{"arch", system.machine},
           {"build", build},
           {"compiler", __VERSION__},
           {"libc", gnu_get_libc_version()},
           {"mlir", LLVM_VERSION_STRING}}};
}

static std::string currentDate() {
  std::time_t now = std::time(nullptr);
  std::tm utc = {};
  char text[32];
  std::strftime(text, sizeof text, "%FT%T+00:00", gmtime_r(&now, &utc));
  return text;
}

/// Returns a hash that is equal for plans that measure the same things,
/// wherever their files are.
static std::string hashPlan(const Plan &plan) {
  std::string text = join(plan.metrics, " ");
  raw_string_ostream out(text);
  for (const CellGroup &group : plan.groups) {
    const Workload &workload = group.workload;
    out << '\n'
        << workload.name << '\0' << workload.family << '\0' << workload.setup
        << '\0' << dialectName(workload.dialect) << workload.seed;
    for (const auto &[key, value] : workload.settings)
      out << ' ' << key << '=' << value;
    for (uint64_t size : group.sizes)
      out << ' ' << size;
    for (const VariantSpec &variant : group.variants)
      out << '\0' << variant.label;
  }
  return utohexstr(xxh3_64bits(text), /*LowerCase=*/true, /*Width=*/16);
}

Context slotbench::describeRun(const Plan &plan,
                               ArrayRef<const char *> arguments) {
  Host host = describeHost();
  // Times on cloned IR and on parsed IR are not comparable. Record the choice
  // as a property of the machine, since times are compared only if those match.
  if (!plan.timesParsedIr)
    host.machine["timed_on"] = "clones";
  SmallString<256> directory;
  std::ignore = sys::fs::current_path(directory);
  Context context = {.date = currentDate(),
                     .version = getVersion().str(),
                     .command = shellCommand(std::vector<std::string>(
                         arguments.begin(), arguments.end())),
                     .host = std::move(host),
                     .planHash = hashPlan(plan),
                     .timed = is_contained(plan.metrics, "time"),
                     .sharedArguments = sharedArguments(plan),
                     .thresholds = plan.thresholds,
                     .directory = directory.str().str()};
  recordCheckout(plan, context);
  return context;
}
