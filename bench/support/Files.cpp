// Whole-file reads with a limit, and atomic writes.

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

Error slotbench::writeFile(const Twine &path,
                           function_ref<void(raw_ostream &)> write) {
  std::string name = path.str();
  StringRef folder = sys::path::parent_path(name);
  if (!folder.empty())
    if (std::error_code code = sys::fs::create_directories(folder))
      return fail("{0}: {1}", folder, code.message());
  return writeToOutput(name, [&](raw_ostream &out) -> Error {
    write(out);
    // writeToOutput would rename a short file into place, and the stream would
    // then abort the program over the unchecked error.
    if (name == "/dev/null") // The one path that gets no file stream.
      return Error::success();
    auto &file = static_cast<raw_fd_ostream &>(out);
    file.flush();
    if (!file.has_error())
      return Error::success();
    std::error_code code = file.error();
    file.clear_error();
    return createFileError(name, code);
  });
}
