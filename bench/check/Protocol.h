// What the harness asks of `slotbench-oracle`, and what it answers.
//
// The oracle reads any number of trials. For each, it writes one assessment of
// the input and then one of each candidate, every one as soon as it is made.
// So if it dies, the first assessment that is missing tells what killed it.

#ifndef SLOTBENCH_CHECK_PROTOCOL_H
#define SLOTBENCH_CHECK_PROTOCOL_H

#include "bench/results/Results.h"

#include "llvm/Support/raw_ostream.h"

namespace slotbench {

struct Candidate {
  enum Kind : uint8_t {
    BuiltIn,  ///< `text` names a variant of the oracle's own build.
    Pipeline, ///< `text` is passes.
    Output,   ///< `text` is what a tool made of the input.
  };

  Kind kind = BuiltIn;
  std::string text;
};

struct Trial {
  /// MLIR, as text or bytecode.
  std::string input;
  /// The function to run. If it is empty, outputs are only verified.
  std::string entry;
  std::vector<Candidate> candidates;
};

/// Of an input, a message says why its entry point cannot be run. The status is
/// `Ok` all the same if some of its functions can be interpreted.
struct Assessment {
  Status status = Status::Ok;
  std::string message;
  uint64_t slotsLeft = 0;
  uint64_t blockArguments = 0;
};

void writeTrial(llvm::raw_ostream &out, const Trial &trial);
void writeAssessment(llvm::raw_ostream &out, const Assessment &assessment);

/// Each takes one record off the front of `bytes`, if a whole one is there.
std::optional<Trial> takeTrial(llvm::StringRef &bytes);
std::optional<Assessment> takeAssessment(llvm::StringRef &bytes);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_PROTOCOL_H
