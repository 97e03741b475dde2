// Finding, reading and writing whole files.

#ifndef SLOTBENCH_SUPPORT_FILES_H
#define SLOTBENCH_SUPPORT_FILES_H

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

#include <vector>

namespace slotbench {

/// Reads `path`, or refuses it unread if it is larger than `maxBytes`.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(const llvm::Twine &path, uint64_t maxBytes);

/// Replaces `path` with what `write` emits, wholly or not at all, and creates
/// its folder if need be. A link is followed, and a device or a pipe is written
/// in place.
llvm::Error writeFile(const llvm::Twine &path,
                      llvm::function_ref<void(llvm::raw_ostream &)> write);

/// Returns the sorted names of the files in `folder` that end in `extension`,
/// with the extension removed. A folder that cannot be read gives none.
std::vector<std::string> listFileStems(llvm::StringRef folder,
                                       llvm::StringRef extension);

/// Expands `~` in `path`, and puts `folder` before it if it is relative.
std::string resolvePath(llvm::StringRef path, llvm::StringRef folder);

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_FILES_H
