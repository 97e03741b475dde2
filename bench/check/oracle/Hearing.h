// The judging of one trial. It relies on MLIR's verifier, lowering and JIT, and
// on nothing that the promoters use to decide or to rewrite.

#ifndef SLOTBENCH_CHECK_ORACLE_HEARING_H
#define SLOTBENCH_CHECK_ORACLE_HEARING_H

#include "bench/check/Protocol.h"
#include "bench/check/oracle/Execute.h"

namespace slotbench {

class Hearing {
public:
  Hearing(mlir::MLIRContext &context, Compiler &compiler)
      : context(context), compiler(compiler) {}
  ~Hearing();

  /// Comes first: loads the input, and runs it if it can.
  Assessment judgeInput(const Trial &trial);
  /// Comes after any assessment of the input but `InvalidIr`.
  Assessment judgeCandidate(const Candidate &candidate);

private:
  /// A module that has been run, and how its behaviour is not the input's.
  struct Precedent {
    OwnedModule module;
    std::optional<std::string> change;
  };

  llvm::Error runInput();
  /// Sets `output`, unless the assessment is a failure.
  Assessment promote(const Candidate &candidate, OwnedModule &output);
  std::optional<std::string> findChange(OwnedModule output);
  std::optional<std::string> runOutput(mlir::ModuleOp output);

  mlir::MLIRContext &context;
  Compiler &compiler;
  std::string entry;
  /// The input, and then each output that is like none before it.
  std::vector<Precedent> precedents;
  /// The input's, if it can be run.
  std::optional<Behaviour> expected;
};

} // namespace slotbench

#endif // SLOTBENCH_CHECK_ORACLE_HEARING_H
