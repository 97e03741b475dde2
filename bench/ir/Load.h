// Setting MLIR up, and reading IR into it.

#ifndef SLOTBENCH_IR_LOAD_H
#define SLOTBENCH_IR_LOAD_H

#include "bench/plan/VariantSpec.h"
#include "bench/plan/Workload.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace slotbench {

using OwnedModule = mlir::OwningOpRef<mlir::ModuleOp>;

/// Adds every upstream dialect, the translations to and from LLVM IR, and the
/// dialects of `plugins`, whose passes it registers too.
llvm::Error registerDialects(mlir::DialectRegistry &registry,
                             const Plugins &plugins);

/// A single-threaded context with all that `registerDialects` adds.
llvm::Expected<std::unique_ptr<mlir::MLIRContext>>
createContext(const Plugins &plugins);

/// Parses text, bytecode or bitcode. Text must be followed by a null byte, as
/// in a std::string. `name` is the file name in messages and locations.
llvm::Expected<OwnedModule> parseModule(llvm::StringRef bytes,
                                        InputFormat format,
                                        llvm::StringRef name,
                                        mlir::MLIRContext &context);

/// Parses, and verifies.
llvm::Expected<OwnedModule> loadModule(llvm::StringRef bytes,
                                       InputFormat format, llvm::StringRef name,
                                       mlir::MLIRContext &context);

/// Runs `action`. If it fails, returns the first error that MLIR emitted.
llvm::Error captureErrors(mlir::MLIRContext &context,
                          llvm::function_ref<llvm::LogicalResult()> action);

llvm::Error verifyModule(mlir::ModuleOp module);

} // namespace slotbench

#endif // SLOTBENCH_IR_LOAD_H
