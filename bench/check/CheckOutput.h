// Prints the outcome of `slotbench check` as text.

#ifndef SLOTBENCH_CHECK_CHECKOUTPUT_H
#define SLOTBENCH_CHECK_CHECKOUTPUT_H

#include "bench/check/Check.h"

namespace slotbench {

/// Prints a table row for each set of programs, each fault with the command
/// that reproduces it, and a closing line.
void printReports(llvm::raw_ostream &out, llvm::ArrayRef<SetReport> reports,
                  const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_CHECKOUTPUT_H
