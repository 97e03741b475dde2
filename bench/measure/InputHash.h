// Hashes, stored in results, that tell whether two inputs were the same.

#ifndef SLOTBENCH_MEASURE_INPUTHASH_H
#define SLOTBENCH_MEASURE_INPUTHASH_H

#include "llvm/ADT/StringRef.h"

#include <string>

namespace slotbench {

/// A row's `source_hash`: of the text's lines, without their indentation, and
/// of the set-up pipeline. Stored results depend on its exact value.
std::string hashSource(llvm::StringRef source, llvm::StringRef setup);

/// A row's `input_hash`: of the tokens of MLIR or LLVM IR, in any dialect.
/// Comments, layout and the names of values and blocks do not change it.
/// Bytecode and bitcode are hashed as they are.
std::string hashTokens(llvm::StringRef source, llvm::StringRef setup);

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_INPUTHASH_H
