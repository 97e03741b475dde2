// The built-in shapes: templates of IR on which passes tend to be slow. Each is
// a file in examples/shapes, whose first line is a Jinja comment that sums it
// up.

#ifndef SLOTBENCH_PLAN_SHAPES_H
#define SLOTBENCH_PLAN_SHAPES_H

#include "bench/plan/Workload.h"

namespace slotbench {

/// In alphabetical order.
std::vector<std::string> shapeNames();

llvm::Expected<Workload> shapeWorkload(llvm::StringRef name);

/// The name of the shape whose template is `path`, or an empty string.
llvm::StringRef shapeOfPath(llvm::StringRef path);

llvm::Expected<std::string> summarizeShape(llvm::StringRef name);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_SHAPES_H
