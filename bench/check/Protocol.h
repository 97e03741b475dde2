// The messages to and from `slotbench-oracle`, which checks that the output of
// a variant (a pass or tool under test) behaves like its input.
//
// The oracle reads any number of requests. For each, it writes one answer about
// the input and then one about each output, each as soon as it is known. So
// if the oracle dies, the first missing answer tells what killed it.
//
// A variant `NAME@DIR` is checked by the oracle of the build in DIR, so
// changing these records breaks checks against earlier releases.

#ifndef SLOTBENCH_CHECK_PROTOCOL_H
#define SLOTBENCH_CHECK_PROTOCOL_H

#include "bench/results/Results.h"
#include "bench/support/Record.h"

namespace slotbench {

/// A variant to run on the input, or an output that a tool already made of it.
struct OutputSource {
  enum Kind : uint8_t {
    BuiltIn,  ///< `text` names a variant of the oracle's own build.
    Pipeline, ///< `text` is a pass pipeline.
    Output,   ///< `text` is the IR that a tool printed.
  };

  Kind kind = BuiltIn;
  std::string text;

  static auto fields(auto &self) { return std::tie(self.kind, self.text); }
};

struct OracleRequest {
  /// MLIR, as text or bytecode.
  std::string input;
  /// The function to run. If it is empty, outputs are only verified.
  std::string entry;
  std::vector<OutputSource> outputSources;

  static auto fields(auto &self) {
    return std::tie(self.input, self.entry, self.outputSources);
  }
};

/// In an answer about an input, the message says why the entry function cannot
/// be run. The status is still `Ok` if other functions can be interpreted.
struct OracleAnswer {
  Status status = Status::Ok;
  std::string message;
  uint64_t slotsLeft = 0;
  uint64_t blockArguments = 0;

  static auto fields(auto &self) {
    return std::tie(self.status, self.message, self.slotsLeft,
                    self.blockArguments);
  }
};

/// A status is sent by name, since its number may differ between builds.
inline void writeRecord(llvm::raw_ostream &out, Status status) {
  writeRecord(out, nameOf(status).str());
}

inline bool takeRecord(llvm::StringRef &bytes, Status &status) {
  std::string name;
  return takeRecord(bytes, name) &&
         !errorToBool(parseStatus(name).moveInto(status));
}

} // namespace slotbench

#endif // SLOTBENCH_CHECK_PROTOCOL_H
