// Judges one request. It relies on MLIR's verifier and lowerings, and on
// nothing that the promoters use to decide or to rewrite.

#ifndef SLOTBENCH_CHECK_ORACLE_CHECKER_H
#define SLOTBENCH_CHECK_ORACLE_CHECKER_H

#include "bench/check/Protocol.h"
#include "bench/check/oracle/Lower.h"
#include "bench/check/oracle/Reference.h"

namespace slotbench {

class Checker {
public:
  /// `context` must have a thread pool, and multithreading disabled.
  Checker(mlir::MLIRContext &context, Lowerer &lowerer)
      : context(context), lowerer(lowerer) {}
  ~Checker();

  /// Comes first: loads the input, and runs it if it can.
  OracleAnswer judgeInput(const OracleRequest &request);
  /// Comes after any answer of the input but `InvalidIr`.
  OracleAnswer judgeCandidate(const Candidate &candidate);

private:
  /// A valid module, and how it compared with the input.
  struct Judged {
    OwnedModule module;
    OracleAnswer answer;
  };

  mlir::ModuleOp getInput() const { return *judged.front().module; }
  OracleAnswer runGenerated();
  OracleAnswer runFile();
  /// Adds the reference of a run on this machine, if there can be one.
  llvm::Error addNativeReference();

  OracleAnswer judgePromoter(const Candidate &candidate);
  OracleAnswer
  judgeLibraryCall(llvm::function_ref<void(mlir::ModuleOp)> promote);
  /// The input or an earlier output that is the same as `output`, or null.
  const Judged *findSame(mlir::ModuleOp output) const;
  /// `output` must be valid.
  OracleAnswer judgeOutput(OwnedModule output);
  OracleAnswer compareWithInput(mlir::ModuleOp output);

  mlir::MLIRContext &context;
  Lowerer &lowerer;
  std::string entry;
  /// The input, and then each output that is like none before it.
  std::vector<Judged> judged;
  OwnedModule loweredInput;
  /// Empty if the input cannot be run, so that outputs are only verified.
  std::vector<std::unique_ptr<Reference>> references;
};

} // namespace slotbench

#endif // SLOTBENCH_CHECK_ORACLE_CHECKER_H
