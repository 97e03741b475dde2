// A feature is an optional group of statements for random programs, with its
// own kind of variables.

#ifndef SLOTBENCH_GENERATORS_RANDOM_FEATURE_H
#define SLOTBENCH_GENERATORS_RANDOM_FEATURE_H

#include "generators/random/RandomProgram.h"

namespace slotbench::gen {

class Feature {
public:
  explicit Feature(RandomProgram &host)
      : host(host), program(host.getProgram()), random(program.random) {}
  virtual ~Feature() = default;

  /// Is called in the entry block of each function.
  virtual void beginFunction() {}
  virtual void writeStatement() = 0;
  /// Returns the number of the feature's variables that are in scope.
  virtual size_t countVariables() const = 0;
  /// Ends the scope of all but the first `count` variables.
  virtual void endVariables(size_t count) = 0;

protected:
  /// Picks one of the last few variables, so that accesses often touch the same
  /// one.
  template <typename Variable>
  Variable pickRecent(const std::vector<Variable> &variables) {
    return random.pick(llvm::ArrayRef(variables).take_back(4));
  }

  RandomProgram &host;
  Program &program;
  Random &random;
};

/// Aggregates, unions and scalars of the `llvm` dialect, accessed as bytes.
std::unique_ptr<Feature> createByteBuffers(RandomProgram &host);
/// Small `memref`s, with views, copies and vector accesses.
std::unique_ptr<Feature> createMemRefBuffers(RandomProgram &host);
/// The ops of bench/check/oracle/ForeignDialect.h, and branches of `spirv`.
std::unique_ptr<Feature> createForeignOps(RandomProgram &host);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_RANDOM_FEATURE_H
