// Checks that the outputs made of one input behave like it. This relies on
// MLIR's verifier and lowerings, and shares no code with the passes under test.

#ifndef SLOTBENCH_CHECK_ORACLE_CHECKER_H
#define SLOTBENCH_CHECK_ORACLE_CHECKER_H

#include "bench/check/Protocol.h"
#include "bench/check/oracle/Reference.h"
#include "bench/ir/Lowering.h"

namespace slotbench {

class Checker {
public:
  /// `context` must have a thread pool, and multithreading disabled.
  Checker(mlir::MLIRContext &context, Lowering &lowering)
      : context(context), lowering(lowering) {}
  ~Checker();

  /// Loads the input, and runs it if possible. Call this first.
  OracleAnswer checkInput(const OracleRequest &request);
  /// Checks one output. `checkInput` must not have returned `InvalidIr`.
  OracleAnswer checkOutputSource(const OutputSource &outputSource);

private:
  /// A valid module, and how it compared with the input.
  struct Checked {
    OwnedModule module;
    OracleAnswer answer;
  };

  mlir::ModuleOp getInput() const { return *checked.front().module; }
  llvm::Expected<OwnedModule> lowerCopy(mlir::ModuleOp module);
  OracleAnswer runGenerated();
  OracleAnswer runFile();
  /// Runs the input natively, if possible, and adds the result to `references`.
  llvm::Error addNativeReference();

  OracleAnswer checkPromoter(const OutputSource &outputSource);
  OracleAnswer
  checkLibraryCall(llvm::function_ref<void(mlir::ModuleOp)> promote);
  /// The input or an earlier output that is the same as `output`, or null.
  const Checked *findSame(mlir::ModuleOp output) const;
  /// Counts `output`, which must be valid IR, and compares it with the input.
  OracleAnswer checkOutput(OwnedModule output);
  OracleAnswer compareWithInput(mlir::ModuleOp output);

  mlir::MLIRContext &context;
  Lowering &lowering;
  std::string entry;
  /// The input, and then each distinct output that has been checked.
  std::vector<Checked> checked;
  OwnedModule loweredInput;
  /// The input's recorded behaviour. If empty, outputs are only verified.
  std::vector<std::unique_ptr<Reference>> references;
};

} // namespace slotbench

#endif // SLOTBENCH_CHECK_ORACLE_CHECKER_H
