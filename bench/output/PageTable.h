// Converts a table to the JSON that the HTML report's templates take:
//
//   {"columns": [{"heading", "class", "variant_in"}...],
//    "rows": [{"cells": [TEXT...], "plot": NAME}...], "omitted": N}
//
// "class" is for the style sheet. "variant_in" says if "cells" or "heading"
// name a measured pass or tool. A row's first cell links to the chart "plot".

#ifndef SLOTBENCH_OUTPUT_PAGETABLE_H
#define SLOTBENCH_OUTPUT_PAGETABLE_H

#include "bench/output/Table.h"
#include "bench/support/Json.h"

namespace slotbench {

/// `plots` has a chart's name for each row, or is empty.
Json pageTable(const Table &table, llvm::ArrayRef<std::string> plots = {});

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_PAGETABLE_H
