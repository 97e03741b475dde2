// Finds this process's cgroups through /proc, and reads their limits. The files
// are described in cgroups(7) and proc_pid_mountinfo(5).

#include "bench/support/Resources.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Threading.h"

#include <unistd.h>

using namespace llvm;
using namespace slotbench;

/// Returns the file's text, or an empty string if it is not there.
static std::string readText(const Twine &path) {
  auto file = MemoryBuffer::getFileAsStream(path);
  return file ? (*file)->getBuffer().trim().str() : "";
}

/// Lowers `limit` to `amount` divided by `unit`. A cgroup file writes "no
/// limit" as `max` or `-1`. Neither parses here, and so `limit` stays.
static void lowerTo(uint64_t &limit, StringRef amount, StringRef unit = "1") {
  uint64_t dividend = 0, divisor = 0;
  if (to_integer(amount, dividend, 10) && to_integer(unit, divisor, 10) &&
      divisor)
    limit = std::min(limit, std::max<uint64_t>(dividend / divisor, 1));
}

static void applyLimitsOf(const Twine &folder, CgroupLimits &limits) {
  for (const char *file :
       {"/memory.max", "/memory.high", "/memory.limit_in_bytes"})
    lowerTo(limits.memoryBytes, readText(folder + file));
  std::string cpuMax = readText(folder + "/cpu.max");
  auto [quota, period] = StringRef(cpuMax).split(' ');
  lowerTo(limits.cores, quota, period);
  lowerTo(limits.cores, readText(folder + "/cpu.cfs_quota_us"),
          readText(folder + "/cpu.cfs_period_us"));
}

/// This process's cgroup in the hierarchy with the mount `options`. A line of
/// `memberships` is ID:CONTROLLERS:PATH, and version 2 names no controllers.
static StringRef findCgroup(StringRef memberships, bool isVersion2,
                            StringRef options) {
  for (StringRef line : split(memberships, '\n')) {
    auto [controllers, path] = line.split(':').second.split(':');
    if (isVersion2
            ? controllers.empty()
            : is_contained(split(options, ','), controllers.split(',').first))
      return path;
  }
  return "";
}

CgroupLimits slotbench::readCgroupLimits(StringRef root) {
  std::string memberships = readText(root + "/proc/self/cgroup");
  std::string mounts = readText(root + "/proc/self/mountinfo");
  CgroupLimits limits;
  for (StringRef line : split(mounts, '\n')) {
    // ID PARENT DEVICE SUBTREE MOUNT_POINT ... - TYPE SOURCE OPTIONS
    auto [mount, fileSystem] = line.split(" - ");
    SmallVector<StringRef> fields(split(mount, ' '));
    StringRef type = fileSystem.split(' ').first;
    if (fields.size() < 5 || !type.starts_with("cgroup"))
      continue;
    StringRef cgroup = findCgroup(memberships, type == "cgroup2",
                                  fileSystem.rsplit(' ').second);
    // A container often mounts only a subtree, so make the path relative to it.
    cgroup.consume_front(fields[3]);
    for (; !cgroup.empty(); cgroup = sys::path::parent_path(cgroup))
      applyLimitsOf(root + fields[4] + "/" + cgroup, limits);
    applyLimitsOf(root + fields[4], limits);
  }
  return limits;
}

static const CgroupLimits &getOwnLimits() {
  static const CgroupLimits limits = readCgroupLimits();
  return limits;
}

uint64_t slotbench::usableMemoryBytes() {
  return std::min(uint64_t(sysconf(_SC_PHYS_PAGES)) * getpagesize(),
                  getOwnLimits().memoryBytes);
}

unsigned slotbench::usableCores() {
  // LLVM's count follows the affinity mask, and so a cgroup's cpuset.
  return std::min<uint64_t>(hardware_concurrency().compute_thread_count(),
                            getOwnLimits().cores);
}
