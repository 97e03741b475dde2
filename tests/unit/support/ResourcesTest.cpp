// Tests of reading cgroup limits, from copies of the kernel's files.

#include "bench/support/Resources.h"
#include "bench/support/Files.h"

#include "llvm/Support/FileSystem.h"

#include <gtest/gtest.h>

using namespace llvm;
using namespace slotbench;

static constexpr const char *kVersion2Mount =
    "30 25 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw,nsdelegate\n";

/// The limits in a file system that holds these paths and contents.
static CgroupLimits
limitsIn(std::initializer_list<std::pair<StringRef, StringRef>> files) {
  SmallString<64> root;
  EXPECT_FALSE(sys::fs::createUniqueDirectory("slotbench", root));
  for (const auto &file : files)
    cantFail(writeFile(root + file.first,
                       [&](raw_ostream &out) { out << file.second; }));
  CgroupLimits limits = readCgroupLimits(root);
  EXPECT_FALSE(sys::fs::remove_directories(root));
  return limits;
}

TEST(Cgroup, AContainerWithItsOwnNamespaceHasItsLimitsAtTheTop) {
  CgroupLimits limits =
      limitsIn({{"/proc/self/cgroup", "0::/\n"},
                {"/proc/self/mountinfo", kVersion2Mount},
                {"/sys/fs/cgroup/memory.max", "536870912\n"},
                {"/sys/fs/cgroup/cpu.max", "50000 100000\n"}});
  EXPECT_EQ(limits.memoryBytes, 536870912u);
  EXPECT_EQ(limits.cores, 1u);
}

TEST(Cgroup, TheTightestAncestorCounts) {
  CgroupLimits limits =
      limitsIn({{"/proc/self/cgroup", "0::/pods/pod/job\n"},
                {"/proc/self/mountinfo", kVersion2Mount},
                {"/sys/fs/cgroup/pods/memory.max", "9000\n"},
                {"/sys/fs/cgroup/pods/other/memory.max", "1\n"},
                {"/sys/fs/cgroup/pods/pod/memory.max", "7000\n"},
                {"/sys/fs/cgroup/pods/pod/job/memory.max", "max\n"},
                {"/sys/fs/cgroup/pods/pod/job/cpu.max", "max 100000\n"}});
  EXPECT_EQ(limits.memoryBytes, 7000u);
  EXPECT_EQ(limits.cores, CgroupLimits().cores);
}

TEST(Cgroup, Version1MountsASubtreeForEachController) {
  CgroupLimits limits = limitsIn(
      {{"/proc/self/cgroup",
        "5:memory:/docker/a/job\n3:cpu,cpuacct:/docker/a\n0::/\n"},
       {"/proc/self/mountinfo",
        "1 0 0:1 /docker/a /cg/memory ro - cgroup cgroup rw,memory\n"
        "2 0 0:2 /docker/a /cg/cpu ro - cgroup cgroup rw,cpu,cpuacct\n"},
       {"/cg/memory/memory.limit_in_bytes", "9223372036854771712\n"},
       {"/cg/memory/job/memory.limit_in_bytes", "4096\n"},
       {"/cg/cpu/cpu.cfs_quota_us", "350000\n"},
       {"/cg/cpu/cpu.cfs_period_us", "100000\n"}});
  EXPECT_EQ(limits.memoryBytes, 4096u);
  EXPECT_EQ(limits.cores, 3u);
}

TEST(Cgroup, NoFilesMeanNoLimit) {
  EXPECT_EQ(limitsIn({}).memoryBytes, CgroupLimits().memoryBytes);
}
