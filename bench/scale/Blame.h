// Names the C++ functions that make a pass's cost grow steeply: with a higher
// exponent of the input size than is allowed.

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
  /// The cost of the steep terms here and in callees, at the largest size.
  double instructions = 0;
  /// The calls from the pass to this function. "..." is code with no symbols.
  std::vector<std::string> callers;
};

/// Returns the few largest causes of growth above n^`limit`, largest first.
std::vector<Cause> findCauses(const CallGraph &graph,
                              llvm::ArrayRef<double> sizes,
                              llvm::ArrayRef<SteepFunction> steep,
                              double limit);

/// Drops the return type, the template arguments and the parameters.
std::string shortenFunctionName(llvm::StringRef name);

} // namespace slotbench

#endif // SLOTBENCH_SCALE_BLAME_H
