// results.json, in Google Benchmark's schema. It is read and written here
// alone.

#ifndef SLOTBENCH_RESULTS_RESULTSFILE_H
#define SLOTBENCH_RESULTS_RESULTSFILE_H

#include "bench/results/Results.h"

namespace slotbench {

constexpr unsigned kResultsFormat = 1;
constexpr uint64_t kMaxResultsBytes = 512 << 20;

/// "FOLDER/results.json".
std::string resultsPathIn(llvm::StringRef folder);

/// Reads one of our files, a folder that holds one, or a plain Google Benchmark
/// file, whose rows become samples with the method `Foreign`.
llvm::Expected<Results> readResults(llvm::StringRef fileOrFolder);
/// Reads the context of a file. It is quick on one that we wrote, and then does
/// not check the rows.
llvm::Expected<Context> readContext(llvm::StringRef path);
/// Reads each, on all cores, since parsing is most of any command's work.
llvm::Expected<std::vector<Results>>
readAllResults(llvm::ArrayRef<std::string> filesOrFolders);
/// `name` stands for the text in errors.
llvm::Expected<Results> parseResults(llvm::StringRef text,
                                     llvm::StringRef name);

/// Replaces the file at `path`, wholly or not at all.
llvm::Error writeResults(llvm::StringRef path, const Results &results);
void printResults(llvm::raw_ostream &out, const Results &results);

} // namespace slotbench

#endif // SLOTBENCH_RESULTS_RESULTSFILE_H
