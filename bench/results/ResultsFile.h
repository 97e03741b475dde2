// Reads and writes results.json, which follows Google Benchmark's schema.

#ifndef SLOTBENCH_RESULTS_RESULTSFILE_H
#define SLOTBENCH_RESULTS_RESULTSFILE_H

#include "bench/results/Results.h"

namespace slotbench {

constexpr unsigned kResultsFormat = 1;
constexpr uint64_t kMaxResultsBytes = 512 << 20;

std::string resultsPathIn(llvm::StringRef folder);

/// Reads one of our files, a folder that holds one, or a plain Google Benchmark
/// file, whose rows become samples with the method `Foreign`.
llvm::Expected<Results> readResults(llvm::StringRef fileOrFolder);
/// Reads only the context of a file. In a file that slotbench wrote, the rows
/// are skipped and not checked.
llvm::Expected<Context> readContext(llvm::StringRef path);
/// Reads the files in parallel, since parsing is most of any command's work.
llvm::Expected<std::vector<Results>>
readAllResults(llvm::ArrayRef<std::string> filesOrFolders);
/// Parses the text of a results file. Errors name the file as `name`.
llvm::Expected<Results> parseResults(llvm::StringRef text,
                                     llvm::StringRef name);

/// Replaces the file at `path`, wholly or not at all.
llvm::Error writeResults(llvm::StringRef path, const Results &results);
void printResults(llvm::raw_ostream &out, const Results &results);

} // namespace slotbench

#endif // SLOTBENCH_RESULTS_RESULTSFILE_H
