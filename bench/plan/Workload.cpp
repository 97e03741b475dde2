// Makes workloads (sources of IR) from generators, files and folders.

#include "bench/plan/Workload.h"
#include "bench/support/Errors.h"
#include "bench/support/Shell.h"
#include "bench/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

static constexpr StringLiteral kExtensions =
    ".mlir, .mlirbc, .ll, .bc and .mlir.j2";
static constexpr size_t kMaxGeneratorNameBytes = 60;

static bool isTemplatePath(StringRef path) {
  return path.ends_with_insensitive(".j2");
}

static bool isKnownKind(StringRef path) {
  return isTemplatePath(path) || formatOfPath(path);
}

bool Workload::isTemplate() const { return isTemplatePath(path); }

bool Workload::isLlvm() const {
  return formatOfPath(isTemplate() ? sys::path::stem(path) : path) ==
         InputFormat::Llvm;
}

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
    else if (!sys::fs::is_directory(entry->path()))
      files.push_back(entry->path());
  }
  if (code)
    return fail("{0}: {1}", folder, code.message());
  if (files.empty())
    return fail("{0}: the folder holds no IR; the kinds of file are {1}",
                folder, kExtensions);
  if (any_of(files, isKnownKind))
    erase_if(files, std::not_fn(isKnownKind));
  sort(files);
  return files;
}

static Expected<std::vector<std::string>> findInputFiles(StringRef path) {
  sys::fs::file_status status;
  if (std::error_code code = sys::fs::status(path, status))
    return fail("{0}: {1}", path, code.message());
  if (sys::fs::is_directory(status))
    return searchFolder(path);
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

Error slotbench::checkKindOfFile(const Workload &workload) {
  if (!workload.isFile() || isKnownKind(workload.path))
    return Error::success();
  return fail("{0}: unknown kind of file; the choices are {1}, or any if all "
              "variants are tools (scripts/make-corpus turns C and C++ into "
              "these)",
              workload.path, kExtensions);
}

/// `python3 tools/chain.py {n}` is called `python3 chain.py`.
static std::string nameGenerator(ArrayRef<std::string> words) {
  SmallVector<StringRef> parts;
  for (StringRef word : words)
    if (word != kSizePlaceholder)
      parts.push_back(sys::path::filename(word));
  return briefText(join(parts, " "), kMaxGeneratorNameBytes);
}

Expected<Workload> slotbench::generatorWorkload(StringRef command,
                                                StringRef folder) {
  Expected<std::vector<std::string>> words = splitCommand(command);
  if (!words)
    return words.takeError();
  Workload workload = {.name = nameGenerator(*words),
                       .generator = command.trim().str()};
  if (workload.name.empty())
    return fail("the generator '{0}' names no program", command);
  // The folder is made part of the command, so that the command stored in the
  // results can be run from anywhere.
  if (!folder.empty())
    workload.generator.insert(0,
                              shellCommand({"env", "-C", folder.str()}) + " ");
  return workload;
}

ProgramSpec slotbench::specOf(const Workload &workload, uint64_t slots) {
  return {workload.family, slots, workload.seed, workload.dialect,
          workload.settings};
}
