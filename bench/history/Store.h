// The folder of a history: runs over many commits. See docs/history.md.
//
// Files are only ever added, so two Git branches of the folder merge without
// conflict, and a reader needs no lock.

#ifndef SLOTBENCH_HISTORY_STORE_H
#define SLOTBENCH_HISTORY_STORE_H

#include "bench/results/Results.h"

namespace slotbench {

constexpr unsigned kHistoryFormat = 1;

struct StoredRun {
  uint64_t number = 0; ///< From 1, in the order added.
  std::string path;
};

/// A regression that someone has agreed to live with.
struct Acceptance {
  struct Change {
    double before = 0;
    double after = 0;
  };
  std::string commit; ///< The first bad commit.
  std::string reason;
  uint64_t run = 0;     ///< The number of that commit's run.
  uint64_t lastRun = 0; ///< The highest run number when it was accepted.
  std::map<std::string, Change> changes; ///< By `Series::id`.
};

class Store {
public:
  explicit Store(llvm::StringRef folder) : folder(folder) {}

  const std::string &getFolder() const { return folder; }

  /// Saves the medians of `results`, under the commit in their context. Returns
  /// false, and changes nothing, if that run is there already. Any number of
  /// processes may add at once, and the first creates the folder.
  llvm::Expected<bool> add(const Results &results) const;
  /// Returns the runs' results files, in the order added. Fails unless the
  /// folder holds a history in a format that we read.
  llvm::Expected<std::vector<StoredRun>> listRuns() const;

  llvm::Error accept(const Acceptance &acceptance) const;
  llvm::Expected<std::vector<Acceptance>> readAcceptances() const;

private:
  llvm::Error checkFormat() const;
  llvm::Error create() const;

  std::string folder;
};

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_STORE_H
