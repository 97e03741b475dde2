// Results in the formats of spreadsheets and of other trackers. Each holds a
// summary of every cell, and a cell that failed has no figures in any.

#ifndef SLOTBENCH_OUTPUT_EXPORT_H
#define SLOTBENCH_OUTPUT_EXPORT_H

#include "bench/analysis/Summary.h"

namespace slotbench {

struct ExportFormat {
  llvm::StringLiteral name;
  void (*print)(llvm::raw_ostream &out, llvm::ArrayRef<CellSummary> cells);
};

void printCsv(llvm::raw_ostream &out, llvm::ArrayRef<CellSummary> cells);
/// A line for each pass of each cell.
void printPassesCsv(llvm::raw_ostream &out, llvm::ArrayRef<CellSummary> cells);
/// A line for each recorded function, of the input or of the compiler.
void printFunctionsCsv(llvm::raw_ostream &out,
                       llvm::ArrayRef<CellSummary> cells);
/// The Bencher Metric Format.
void printBencher(llvm::raw_ostream &out, llvm::ArrayRef<CellSummary> cells);
/// The action's `customSmallerIsBetter`.
void printGithubActionBenchmark(llvm::raw_ostream &out,
                                llvm::ArrayRef<CellSummary> cells);

inline constexpr ExportFormat kExportFormats[] = {
    {"csv", printCsv},
    {"csv-passes", printPassesCsv},
    {"csv-functions", printFunctionsCsv},
    {"bencher", printBencher},
    {"github-action-benchmark", printGithubActionBenchmark},
};

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_EXPORT_H
