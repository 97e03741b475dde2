// Whole-file reads with a limit, atomic writes, and relative paths.

#include "bench/support/Files.h"
#include "bench/support/Errors.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

Expected<std::unique_ptr<MemoryBuffer>> slotbench::readFile(const Twine &path,
                                                            uint64_t maxBytes) {
  uint64_t size = 0;
  if (!sys::fs::file_size(path, size) && size > maxBytes)
    return fail("{0}: the file has {1} MiB, and the limit is {2} MiB",
                path.str(), divideCeil(size, 1 << 20), maxBytes >> 20);
  auto buffer = MemoryBuffer::getFile(path);
  if (!buffer)
    return fail("{0}: {1}", path.str(), buffer.getError().message());
  return std::move(*buffer);
}

/// Returns the path that a rename may replace: `name` if nothing is there, or
/// the regular file that it leads to. Returns nothing for a device or a pipe,
/// which must be written in place.
static std::optional<std::string> findReplaceable(const std::string &name) {
  sys::fs::file_status status;
  if (sys::fs::status(name, status, /*follow=*/false))
    return name;
  SmallString<128> target;
  if (!sys::fs::real_path(name, target) && sys::fs::is_regular_file(target))
    return target.str().str();
  return std::nullopt;
}

Error slotbench::writeFile(const Twine &path,
                           function_ref<void(raw_ostream &)> write) {
  std::string name = path.str();
  StringRef folder = sys::path::parent_path(name);
  if (!folder.empty())
    if (std::error_code code = sys::fs::create_directories(
            folder, /*IgnoreExisting=*/true, sys::fs::all_all))
      return fail("{0}: {1}", folder, code.message());
  // `writeToOutput` does not check its stream for errors. On a full disk it
  // would rename a truncated file into place, and the stream's destructor would
  // then abort the program. So the error is checked and cleared here.
  auto writeAndCheck = [&](raw_ostream &out) -> Error {
    write(out);
    auto &file = static_cast<raw_fd_ostream &>(out);
    file.flush();
    std::error_code code = file.error();
    file.clear_error();
    return code ? createFileError(name, code) : Error::success();
  };
  if (std::optional<std::string> target = findReplaceable(name))
    return writeToOutput(*target, writeAndCheck);
  std::error_code code;
  raw_fd_ostream out(name, code);
  return code ? createFileError(name, code) : writeAndCheck(out);
}

std::vector<std::string> slotbench::listFileStems(StringRef folder,
                                                  StringRef extension) {
  std::vector<std::string> stems;
  std::error_code code;
  for (sys::fs::directory_iterator entry(folder, code), end;
       entry != end && !code; entry.increment(code))
    if (StringRef name = sys::path::filename(entry->path());
        name.consume_back(extension))
      stems.push_back(name.str());
  sort(stems);
  return stems;
}

std::string slotbench::resolvePath(StringRef path, StringRef folder) {
  SmallString<128> resolved;
  sys::fs::expand_tilde(path, resolved);
  if (!folder.empty() && sys::path::is_relative(resolved))
    return (folder + "/" + resolved).str();
  return resolved.str().str();
}
