// A reference is the recorded behaviour of an input under one way of running
// it, natively or in the interpreter. Outputs are compared with it. All modules
// here are in the `llvm` dialect.

#ifndef SLOTBENCH_CHECK_ORACLE_REFERENCE_H
#define SLOTBENCH_CHECK_ORACLE_REFERENCE_H

#include "bench/ir/Load.h"

namespace slotbench {

/// The arguments with which functions are called: one call for each row, whose
/// numbers repeat if there are more parameters. The first column has every
/// value of the low two bits, from which generated programs take their trip
/// counts.
inline constexpr int64_t kArgumentSets[][2] = {
    {0, 0},        {1, 7},          {2, -1}, {3, 1000},
    {6, 20230501}, {7, -987654321}, {13, 2}, {31, 123456789}};

/// How an output behaves differently from its input, if it does.
using Change = std::optional<std::string>;

class Reference {
public:
  virtual ~Reference() = default;

  /// Runs `output`, and compares. Fails if it cannot be run in this way.
  virtual llvm::Expected<Change> findChange(mlir::ModuleOp output) = 0;
};

using MaybeReference = llvm::Expected<std::unique_ptr<Reference>>;

/// Compiles `entry` for this machine, and runs it. Outputs are run both as they
/// are and after `-O2`. `input` must outlive the reference.
MaybeReference runNatively(mlir::ModuleOp input, llvm::StringRef entry);

/// Interprets a generated program, which uses no undefined bits. Outputs are
/// interpreted both as they are and after optimising. Returns null if the
/// program is too long or unsupported, and fails if it has undefined behaviour.
MaybeReference interpretGenerated(mlir::ModuleOp input);

/// Interprets `entry` of a user's program, or each function if `entry` is
/// empty. Values that depend on `undef` or on addresses are not compared.
/// Returns null if nothing is left to compare.
std::unique_ptr<Reference> interpretFile(mlir::ModuleOp input,
                                         llvm::StringRef entry);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_ORACLE_REFERENCE_H
