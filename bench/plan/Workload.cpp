// Makes workloads of a family's name, a file or a folder.

#include "bench/plan/Workload.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

static constexpr StringLiteral kExtensions = ".mlir, .mlirbc, .ll and .bc";

uint64_t Workload::getFileBytes() const {
  uint64_t bytes = 0;
  std::ignore = sys::fs::file_size(path, bytes);
  return bytes;
}

std::optional<InputFormat> slotbench::formatOfPath(StringRef path) {
  return StringSwitch<std::optional<InputFormat>>(sys::path::extension(path))
      .CasesLower({".mlir", ".mlirbc"}, InputFormat::Mlir)
      .CasesLower({".ll", ".bc"}, InputFormat::Llvm)
      .Default(std::nullopt);
}

static Expected<std::vector<std::string>> searchFolder(StringRef folder) {
  std::vector<std::string> files;
  std::error_code code;
  // Links to folders are not followed, since they may form a cycle.
  for (sys::fs::recursive_directory_iterator
           entry(folder, code, /*follow_symlinks=*/false),
       end;
       entry != end && !code; entry.increment(code)) {
    if (sys::path::filename(entry->path()).starts_with("."))
      entry.no_push();
    else if (formatOfPath(entry->path()) &&
             !sys::fs::is_directory(entry->path()))
      files.push_back(entry->path());
  }
  if (code)
    return fail("{0}: {1}", folder, code.message());
  if (files.empty())
    return fail("{0}: the folder holds no IR; the kinds of file are {1}",
                folder, kExtensions);
  sort(files);
  return files;
}

static Expected<std::vector<std::string>> findInputFiles(StringRef path) {
  sys::fs::file_status status;
  if (std::error_code code = sys::fs::status(path, status))
    return fail("{0}: {1}", path, code.message());
  if (sys::fs::is_directory(status))
    return searchFolder(path);
  if (!formatOfPath(path))
    return fail("{0}: unknown kind of file; the choices are {1} "
                "(scripts/make-corpus turns C and C++ into these)",
                path, kExtensions);
  return std::vector<std::string>{path.str()};
}

Expected<Workload> slotbench::familyWorkload(StringRef family) {
  Expected<const Family &> found = findFamily(family);
  if (!found)
    return found.takeError();
  return Workload{.name = family.str(),
                  .family = family.str(),
                  .setup = found->setupPipeline.str()};
}

Expected<std::vector<Workload>> slotbench::fileWorkloads(StringRef path) {
  Expected<std::vector<std::string>> files = findInputFiles(path);
  if (!files)
    return files.takeError();
  std::vector<Workload> workloads;
  for (const std::string &file : *files)
    workloads.push_back(
        {.name = sys::path::filename(file).str(), .path = file});
  return workloads;
}

ProgramSpec slotbench::specOf(const Workload &workload, uint64_t slots) {
  return {workload.family, slots, workload.seed, workload.dialect,
          workload.settings};
}
