// Shares the running pass's name in a memfd, which a child opens through /proc.

#include "bench/support/RunningPass.h"

#include "llvm/Support/FormatVariadic.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxNameBytes = 255;

static char *sharedName;

RunningPass::RunningPass() : file(memfd_create("running-pass", MFD_CLOEXEC)) {
  std::ignore = ftruncate(file, kMaxNameBytes + 1);
}

RunningPass::~RunningPass() { close(file); }

std::string RunningPass::getPath() const {
  return formatv("/proc/{0}/fd/{1}", getpid(), file);
}

std::string RunningPass::read() const {
  char name[kMaxNameBytes + 1] = {};
  std::ignore = pread(file, name, kMaxNameBytes, 0);
  return name;
}

void RunningPass::attach(const std::string &path) {
  int file = open(path.c_str(), O_RDWR | O_CLOEXEC);
  void *memory =
      mmap(nullptr, kMaxNameBytes + 1, PROT_WRITE, MAP_SHARED, file, 0);
  close(file);
  if (memory != MAP_FAILED)
    sharedName = static_cast<char *>(memory);
}

void RunningPass::announce(StringRef name) {
  if (sharedName)
    *std::ranges::copy(name.take_front(kMaxNameBytes), sharedName).out = '\0';
}
