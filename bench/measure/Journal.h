// The results of a run in progress, and their folder. A cell is one workload at
// one size under one pass or tool, and a row is one sample of a cell.

#ifndef SLOTBENCH_MEASURE_JOURNAL_H
#define SLOTBENCH_MEASURE_JOURNAL_H

#include "bench/results/Results.h"
#include "bench/support/Clock.h"

#include "llvm/Support/MemoryBuffer.h"

namespace slotbench {

/// What to do about results that the folder already holds.
enum class EarlierResults { Refuse, Resume, Overwrite };

/// Returns the folder for a run that names none. The folders are
/// `slotbench-results`, `slotbench-results-2` and so on. To resume or overwrite
/// it is the last that exists, and otherwise the next one.
std::string chooseResultsFolder(EarlierResults earlier);

/// Keeps results.json up to date during a run. The file is always complete
/// JSON, since each version replaces the last atomically. Results that are to
/// be overwritten stay until a cell has succeeded. Not thread-safe.
class Journal {
public:
  /// Reads what `folder` holds, and writes nothing yet. With no folder, the
  /// results stay in memory.
  static llvm::Expected<Journal> open(llvm::StringRef folder, Context context,
                                      EarlierResults earlier);

  /// Returns the samples of `cell` so far. A failed cell has exactly one.
  llvm::ArrayRef<Sample> rowsOf(const CellKey &cell) const;
  std::vector<Sample> firstRowsOf(llvm::StringRef workload) const;
  /// Adds a sample to its cell. A failed sample replaces the cell's other rows.
  void add(Sample sample);
  /// Adds exact counts, such as of instructions, to the rows of their cell.
  void addCounts(Sample counted);

  /// Locks the folder against other runs, and writes the first version.
  llvm::Error begin();
  /// Writes the file, unless the last write was too recent. The file keeps
  /// growing, so writes are spaced to take at most a twentieth of the run.
  llvm::Error checkpoint();
  /// Writes the file as complete. Fails if there are cells and none succeeded,
  /// and then leaves the results that were to be overwritten.
  llvm::Expected<Results> finish();

private:
  Journal(llvm::StringRef folder, Context context, EarlierResults earlier)
      : folder(folder), context(std::move(context)), earlier(earlier) {}
  llvm::Expected<Results> write();
  bool hasGoodCell() const;
  llvm::Error refuseFailedRun() const;

  std::string folder;
  Context context;
  EarlierResults earlier;
  /// The rows of each cell, with the cells in order of first measurement.
  std::vector<std::vector<Sample>> cells;
  std::map<CellKey, size_t> indexOfCell;
  Clock::time_point nextWrite;
  /// The file that this run overwrites, if there was one.
  std::unique_ptr<llvm::MemoryBuffer> overwritten;
};

} // namespace slotbench

#endif // SLOTBENCH_MEASURE_JOURNAL_H
