// Names the C++ functions that cause a pass's steep growth.

#ifndef SLOTBENCH_SCALE_BLAME_H
#define SLOTBENCH_SCALE_BLAME_H

#include "bench/scale/CallGraph.h"

namespace slotbench {

/// A function of a call graph whose own instructions have a steep term.
struct SteepFunction {
  llvm::StringRef name;
  Term term;
};

struct Cause {
  std::string name;
  double exponent = 0;
  /// The cost of the steep terms in it and in its callees, at the largest size.
  double instructions = 0;
  /// The calls that lead from the pass to it. "..." is code with no symbols.
  std::vector<std::string> callers;
};

/// Returns the few largest causes, largest first. Growth above n^`limit` is
/// steep.
std::vector<Cause> findCauses(const CallGraph &graph,
                              llvm::ArrayRef<double> sizes,
                              llvm::ArrayRef<SteepFunction> steep,
                              double limit);

/// Drops the return type, the template arguments and the parameters.
std::string shortenFunctionName(llvm::StringRef name);

} // namespace slotbench

#endif // SLOTBENCH_SCALE_BLAME_H
