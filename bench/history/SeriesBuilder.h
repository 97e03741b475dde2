// Sorts the results of runs into series. A series holds one metric of one cell
// (workload, size and variant) from the runs that measured it comparably.

#ifndef SLOTBENCH_HISTORY_SERIESBUILDER_H
#define SLOTBENCH_HISTORY_SERIESBUILDER_H

#include "bench/analysis/Identity.h"
#include "bench/analysis/MachineState.h"
#include "bench/history/Series.h"

#include "llvm/ADT/DenseMap.h"

namespace slotbench {

class SeriesBuilder {
public:
  SeriesBuilder(std::vector<Series> &allSeries,
                llvm::MutableArrayRef<HistoryRun> runs)
      : allSeries(allSeries), runs(runs) {}

  /// Adds the points of `runs[run]`. Runs come in order, and have one
  /// sample of each cell. `program` tells apart programs whose benchmarks may
  /// share names, and is empty if there is only one.
  void add(size_t run, const Results &results, llvm::StringRef program);
  /// Must be called once, after the last run was added.
  void finish();

private:
  /// A hash for each `Condition`.
  using Conditions = std::array<uint64_t, std::size(kConditions)>;
  using Figure = std::pair<Series::Kind, Metric>;
  struct Cell {
    /// The index of each series, by what it measures and its conditions' hash.
    llvm::SmallDenseMap<std::pair<Figure, uint64_t>, size_t> series;
    const Host *lastHost = nullptr;
  };
  struct Measured {
    const Sample *sample;
    Conditions conditions;
  };

  uint64_t hashToolchain(const Sample &sample, const Host &host);
  void addStatus(Cell &cell, const Measured &measured, const Host &host);
  void addValues(Cell &cell, const Measured &measured, const Results &results,
                 const MachineStates &states);
  void addExponents(llvm::ArrayRef<Measured> curve, const Context &context);
  Series &addPoint(Cell &cell, const Sample &sample, Figure figure,
                   uint64_t conditions, double value);

  std::vector<Series> &allSeries;
  llvm::MutableArrayRef<HistoryRun> runs;
  size_t currentRun = 0;
  std::map<CellKey, Cell> cells, curves;
  InputHashes inputs;
  std::map<std::pair<uint64_t, uint64_t>, Host> hosts;
  /// Google Benchmark's version and build type, as first seen in imported runs.
  Facts firstLibrary;
  /// Maps the index of each series that `finish` may link across toolchains to
  /// a hash of its other conditions.
  std::map<size_t, uint64_t> conditionsButToolchain;
};

} // namespace slotbench

#endif // SLOTBENCH_HISTORY_SERIESBUILDER_H
