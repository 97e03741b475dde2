// Finds the binaries that a command loads, and copies those with debug info.

#include "bench/measure/StrippedCopies.h"
#include "bench/support/Files.h"
#include "bench/support/Process.h"

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ObjCopy/ConfigManager.h"
#include "llvm/ObjCopy/ObjCopy.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Signals.h"

#include <map>
#include <mutex>

using namespace llvm;
using namespace slotbench;

static bool hasDebugInfo(const object::ObjectFile &file) {
  return any_of(file.sections(), [](const object::SectionRef &section) {
    return expectedToOptional(section.getName()) == ".debug_info";
  });
}

/// Returns the path of a copy without debug info, or "" if none is needed or
/// none can be made. Valgrind then gets the original, and reports any problem.
static std::string stripIntoTemporaryFolder(StringRef path) {
  auto file = expectedToOptional(object::ObjectFile::createObjectFile(path));
  SmallString<64> copy;
  if (!file || !hasDebugInfo(*file->getBinary()) ||
      sys::fs::createUniqueDirectory("slotbench", copy))
    return "";
  // The copy keeps the file name, by which profiles and the loader know it.
  sys::path::append(copy, sys::path::filename(path));
  sys::RemoveFileOnSignal(copy);
  objcopy::ConfigManager options;
  options.Common.StripDebug = true;
  bool failed = false;
  failed |= errorToBool(writeFile(copy, [&](raw_ostream &out) {
    failed = errorToBool(
        objcopy::executeObjcopyOnBinary(options, *file->getBinary(), out));
  }));
  if (!failed && !sys::fs::setPermissions(copy, sys::fs::owner_all))
    return copy.str().str();
  std::ignore = sys::fs::remove_directories(sys::path::parent_path(copy));
  return "";
}

/// Caches `stripIntoTemporaryFolder`, and deletes the copies at exit.
static const std::string &copyOf(const std::string &path) {
  static std::map<std::string, std::string> copies;
  static const scope_exit cleanUp([] {
    for (const std::string &copy : make_second_range(copies))
      if (!copy.empty())
        std::ignore = sys::fs::remove_directories(sys::path::parent_path(copy));
  });
  auto [entry, isNew] = copies.try_emplace(path);
  if (isNew)
    entry->second = stripIntoTemporaryFolder(path);
  return entry->second;
}

/// Returns the shared libraries that `path` needs, directly or not.
static const std::vector<std::string> &librariesOf(const std::string &path) {
  static std::map<std::string, std::vector<std::string>> libraries;
  auto [entry, isNew] = libraries.try_emplace(path);
  if (!isNew)
    return entry->second;
  ProcessResult listed = expectedToOptional(runProcess({{"ldd", "--", path}}))
                             .value_or(ProcessResult());
  // A line is "libz.so.1 => /lib/libz.so.1 (0x00007f...)".
  for (StringRef line : split(listed.output, '\n'))
    if (StringRef found = line.split(" => ").second; found.contains(" (0x"))
      entry->second.push_back(found.rsplit(" (0x").first.str());
  return entry->second;
}

std::string slotbench::useStrippedCopies(std::vector<std::string> &command) {
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  SetVector<StringRef> copyFolders, originalFolders;
  for (auto [index, word] : enumerate(command)) {
    size_t start = StringRef(word).starts_with('-') ? word.find('=') + 1 : 0;
    std::string path = word.substr(start);
    if (ErrorOr<std::string> program =
            index == 0 ? sys::findProgramByName(path) : path)
      path = *program;
    if (!sys::fs::is_regular_file(path))
      continue;
    if (const std::string &copy = copyOf(path); !copy.empty())
      word.replace(start, std::string::npos, copy);
    bool isMoved = !copyOf(path).empty();
    for (const std::string &library : librariesOf(path))
      if (const std::string &copy = copyOf(library); !copy.empty()) {
        copyFolders.insert(sys::path::parent_path(copy));
        isMoved = true;
      }
    // A copy cannot find libraries through a search path that is relative to
    // the original, so their folders are added too.
    if (isMoved)
      for (const std::string &library : librariesOf(path))
        originalFolders.insert(sys::path::parent_path(library));
  }
  copyFolders.insert_range(originalFolders);
  if (const char *inherited = getenv("LD_LIBRARY_PATH");
      inherited && *inherited && !copyFolders.empty())
    copyFolders.insert(inherited);
  return join(copyFolders, ":");
}
