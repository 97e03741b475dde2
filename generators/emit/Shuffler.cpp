// Shuffles the blocks of a region by moving their text. That is valid, since
// MLIR's parser accepts a use that stands before its definition.

#include "generators/emit/Shuffler.h"

namespace slotbench::gen {

void Shuffler::closeRegion() {
  std::vector<size_t> starts = std::move(blockStarts.back());
  blockStarts.pop_back();
  if (starts.size() < 2)
    return;
  starts.push_back(text.size());
  std::vector<llvm::StringRef> blocks;
  for (auto [start, end] : llvm::zip(starts, llvm::drop_begin(starts)))
    blocks.push_back(llvm::StringRef(text).slice(start, end));
  random.shuffle(blocks);
  std::string shuffled;
  for (llvm::StringRef block : blocks)
    shuffled += block;
  text.replace(starts.front(), shuffled.size(), shuffled);
}

} // namespace slotbench::gen
