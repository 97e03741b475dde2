// The call graph of one pass, with counts at each input size.

#ifndef SLOTBENCH_SCALE_CALLGRAPH_H
#define SLOTBENCH_SCALE_CALLGRAPH_H

#include "bench/measure/Callgrind.h"
#include "bench/scale/Fit.h"

namespace slotbench {

struct CallGraph {
  struct Call {
    Series count;
    Series instructions; ///< Of the callee, and of all that it calls.
  };
  struct Function {
    /// The function's own instructions, plus those of its calls into libc.
    Series instructions;
    std::map<std::string, Call> callers;
  };

  std::map<std::string, Function> functions;
  Series total;
};

/// `profiles` has one profile for each size. The instructions of `malloc` and
/// its relatives are left out.
CallGraph joinProfiles(llvm::ArrayRef<const Profile *> profiles);

} // namespace slotbench

#endif // SLOTBENCH_SCALE_CALLGRAPH_H
