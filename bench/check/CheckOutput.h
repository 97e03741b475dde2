// The outcome of a check, for people.

#ifndef SLOTBENCH_CHECK_CHECKOUTPUT_H
#define SLOTBENCH_CHECK_CHECKOUTPUT_H

#include "bench/check/Check.h"

namespace slotbench {

/// A row for each set, each fault with its command, and a closing line.
void printReports(llvm::raw_ostream &out, llvm::ArrayRef<SetReport> reports,
                  const Plan &plan);

} // namespace slotbench

#endif // SLOTBENCH_CHECK_CHECKOUTPUT_H
