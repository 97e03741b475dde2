// Hashes, stored in results, that tell whether two inputs were the same.

#ifndef SLOTBENCH_MEASURE_INPUTHASH_H
#define SLOTBENCH_MEASURE_INPUTHASH_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace slotbench {

/// The `source_hash` in results: of the text's lines without their indentation,
/// and of the passes in `setup`. Saved results depend on its exact value.
std::string hashSource(llvm::StringRef source, llvm::StringRef setup);

/// The `input_hash` in results: of the tokens of LLVM IR or any MLIR dialect.
/// Comments, layout and the names of values and blocks do not change it.
/// Bytecode and bitcode are hashed as they are.
std::string hashTokens(llvm::StringRef source, llvm::StringRef setup);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_INPUTHASH_H
