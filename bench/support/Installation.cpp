// Finds the folder that this slotbench, or another one, is installed in.

#include "bench/support/Installation.h"
#include "bench/support/Errors.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

StringRef slotbench::getVersion() { return SLOTBENCH_VERSION; }
StringRef slotbench::getPython() { return SLOTBENCH_PYTHON; }
StringRef slotbench::getLLVMLibraryFolder() { return SLOTBENCH_LLVM_LIBRARIES; }

const Installation &Installation::current() {
  static const Installation installation(sys::path::parent_path(
      sys::path::parent_path(sys::fs::getMainExecutable("", nullptr))));
  return installation;
}

Expected<Installation> Installation::at(StringRef folder) {
  SmallString<256> real;
  if (std::error_code code =
          sys::fs::real_path(folder, real, /*expand_tilde=*/true))
    return fail("{0}: {1}", folder, code.message());
  for (const char *inner : {"", "/build"}) {
    Installation candidate((real + inner).str());
    if (sys::fs::can_execute(candidate.path("bin/slotbench")))
      return candidate;
  }
  return fail("{0}: no bin/slotbench or build/bin/slotbench is there; name a "
              "build folder or an installation of slotbench",
              folder);
}

Expected<std::string> slotbench::findProgram(StringRef name, StringRef prefix) {
  if (prefix.empty())
    prefix = Installation::current().getPrefix();
  std::string program = (prefix + "/bin/" + name).str();
  if (!sys::fs::can_execute(program))
    return fail("{0} is missing; build or install all of slotbench", program);
  return program;
}
