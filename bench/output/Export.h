// Exports results for spreadsheets and benchmark dashboards. Each format sums
// up every cell (one workload, size and variant). Failed cells have no values.

#ifndef SLOTBENCH_OUTPUT_EXPORT_H
#define SLOTBENCH_OUTPUT_EXPORT_H

#include "bench/analysis/Summary.h"

namespace slotbench {

struct ExportFormat {
  llvm::StringLiteral name;
  void (*print)(llvm::raw_ostream &out, llvm::ArrayRef<CellSummary> cells);
};

void printCsv(llvm::raw_ostream &out, llvm::ArrayRef<CellSummary> cells);
void printPassesCsv(llvm::raw_ostream &out, llvm::ArrayRef<CellSummary> cells);
/// A line for each recorded function, of the input or of the compiler.
void printFunctionsCsv(llvm::raw_ostream &out,
                       llvm::ArrayRef<CellSummary> cells);
/// The JSON format of Bencher, a service that tracks benchmarks over commits.
void printBencher(llvm::raw_ostream &out, llvm::ArrayRef<CellSummary> cells);
/// The `customSmallerIsBetter` format of github-action-benchmark.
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
