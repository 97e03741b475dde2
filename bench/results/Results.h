// The results of a run, as plain data. docs/formats.md describes the file. A
// variant is a pass, pipeline or external tool that is measured.

#ifndef SLOTBENCH_RESULTS_RESULTS_H
#define SLOTBENCH_RESULTS_RESULTS_H

#include "bench/results/Metrics.h"
#include "bench/results/Thresholds.h"

#include <compare>
#include <map>
#include <vector>

namespace slotbench {

enum class Status : uint8_t {
  Ok,
  Timeout,
  OutOfMemory,
  Crash,
  InvalidIr,
  WrongResult,
  Unsupported,
  Skipped,
};

/// How a sample was measured. Costs compare only within one method.
enum class Method : uint8_t {
  InProcess, ///< In slotbench's child process, around the passes alone.
  Tool,      ///< By running an external tool and reading its timing report.
  Foreign,   ///< A row of a plain Google Benchmark file.
};

/// The kind of work that a variant does, and the metric for what remains.
enum class Work : uint8_t {
  Slots, ///< It promotes whole slots: `slots_left`.
  Bytes, ///< It also splits slots, which can raise their number: `bytes_left`.
  Unknown, ///< A user's pipeline or tool, whose job may not be promotion.
};

/// How the results file spells each value of the enumerations above.
inline constexpr llvm::StringLiteral kStatusNames[] = {
    "ok",         "timeout",      "out-of-memory", "crash",
    "invalid-ir", "wrong-result", "unsupported",   "skipped"};
inline constexpr llvm::StringLiteral kMethodNames[] = {"in-process", "tool",
                                                       "foreign"};
inline constexpr llvm::StringLiteral kWorkNames[] = {"slots", "bytes",
                                                     "unknown"};

inline llvm::StringRef nameOf(Status each) { return kStatusNames[int(each)]; }
inline llvm::StringRef nameOf(Method each) { return kMethodNames[int(each)]; }
inline llvm::StringRef nameOf(Work each) { return kWorkNames[int(each)]; }
llvm::Expected<Status> parseStatus(llvm::StringRef name);

/// Names a cell: one workload, at one size, under one variant. A `Foreign` row
/// has only a workload, which is its name.
struct CellKey {
  std::string workload;
  std::string variant; ///< The variant's name in reports.
  /// The size: a number of slots, or the `n` of a generator or a template.
  uint64_t slots = 0;

  /// "WORKLOAD/VARIANT/SIZE".
  std::string name() const;
  auto operator<=>(const CellKey &) const = default;
};

/// Returns "scan" for `index` 0, "scan #2" for 1 and so on, to tell apart
/// things that share a name.
std::string numberedName(llvm::StringRef name, size_t index);

/// What a command line needs to measure a cell again.
struct Recipe {
  std::string family; ///< The built-in generator; empty for a file.
  uint64_t seed = 0;
  std::string dialect;
  std::vector<std::string> settings; ///< Each is KEY=VALUE.
  std::string setup;                 ///< Passes that ran before promotion.
  std::string input;                 ///< The path of a file, as it was given.
  std::string variant;               ///< The variant, as it was typed.
  std::string generator;             ///< A user's command, with its `{n}`.
  std::string templatePath;          ///< A Jinja template, as it was given.

  /// A file's size is counted from its contents, and any other input is made at
  /// a size that the user chose.
  bool isFile() const { return !input.empty(); }
  bool sizeIsSlots() const { return generator.empty() && templatePath.empty(); }
  bool operator==(const Recipe &) const = default;
};

/// What MLIR's greedy pattern driver reported, for a variant that uses it.
struct DriverReport {
  bool converged = false;
  bool changed = false;
  bool allErased = false;
  bool operator==(const DriverReport &) const = default;
};

/// The share of one pass in the cost of a pipeline.
struct PassCost {
  std::string name; ///< As on a command line. A second "cse" is "cse#2".
  std::optional<double> nanoseconds;
  std::optional<double> instructions;
  bool operator==(const PassCost &) const = default;
};

/// The time spent on one function of the input.
struct IrFunctionCost {
  std::string name;
  uint64_t ops = 0;
  double nanoseconds = 0;
  bool operator==(const IrFunctionCost &) const = default;
};

/// One measurement of a cell, from one process: a row of the file.
struct Sample {
  CellKey cell;
  Status status = Status::Ok;
  std::string message; ///< Why it failed, or a remark on an ok sample.
  Method method = Method::InProcess;
  /// Times are nanoseconds for one iteration. A failed sample has no costs.
  /// Tools that read Google Benchmark's schema need a time in every ok sample.
  PerMetric<double> values;
  uint64_t iterations = 1;
  /// A hash of the input IR that ignores comments and layout.
  std::string inputHash;
  /// A hash of the input's exact text. Empty if it equals `inputHash`.
  std::string sourceHash;
  Work work = Work::Slots;
  Recipe recipe;
  std::optional<DriverReport> driver;
  /// The compiler's hottest functions, and the instructions that each ran
  /// itself. Only one sample of a cell needs to hold them.
  std::map<std::string, uint64_t> functionInstructions;
  /// The cost of each pass, in pipeline order.
  std::vector<PassCost> passes;
  /// The pass that timed out, crashed or broke the IR.
  std::string failedPass;
  /// The input's functions, the slowest first. Only one sample of a cell needs
  /// to hold them.
  std::vector<IrFunctionCost> irFunctions;
  std::string toolVersion;
  /// After a merge, the index in `Context::parts` of this sample's run.
  std::optional<unsigned> part;

  bool ok() const { return status == Status::Ok; }
  bool operator==(const Sample &) const = default;
};

/// Named facts, such as {"cpu": "AMD EPYC"}. Equal facts mean the same machine
/// or toolchain, so they must not include a host name or a load average.
using Facts = std::map<std::string, std::string>;

/// "compiler: Clang 22 against GCC 12", for each fact that differs.
std::string describeDifference(const Facts &base, const Facts &other);

struct Host {
  std::string name; ///< Only shown, since CI runners get a new one each time.
  Facts machine;    ///< Decides whether noisy metrics compare.
  Facts toolchain;  ///< Decides whether any cost compares.
  bool operator==(const Host &) const = default;
};

struct Shard {
  unsigned index = 1; ///< From 1.
  unsigned count = 1;
  bool operator==(const Shard &) const = default;
};

/// One of the runs that a merge joined.
struct Part {
  Host host;
  std::optional<Shard> shard;
  bool complete = true;
  bool operator==(const Part &) const = default;
};

struct Context {
  std::string date; ///< ISO 8601.
  std::string version;
  std::string commit;
  std::string commitDate; ///< ISO 8601, or empty if it is not known.
  /// The number of commits that `commit` descends from, itself included. Zero
  /// if it is not known, as in a shallow clone.
  uint64_t commitDepth = 0;
  /// Whether tracked files differed from `commit`.
  bool dirty = false;
  std::string command;
  Host host;
  std::optional<Shard> shard;
  std::vector<Part> parts;
  /// A hash of all cells that the run was to measure, before they were split
  /// into shards for several machines. `--resume` and `merge` check it.
  std::string planHash;
  /// False while cells remain to be measured.
  bool complete = true;
  /// False if time was not asked for. Rows then still have a time, but it is
  /// from a single sample, and regression checks ignore it.
  bool timed = true;
  /// Arguments that any cell needs to be measured again, such as plugins.
  std::vector<std::string> sharedArguments;
  Thresholds thresholds;
  /// The folder in which `command` ran.
  std::string directory;
  bool operator==(const Context &) const = default;
};

struct Results {
  Context context;
  std::vector<Sample> samples;

  const Host &hostOf(const Sample &sample) const {
    return sample.part ? context.parts[*sample.part].host : context.host;
  }
};

} // namespace slotbench

#endif // SLOTBENCH_RESULTS_RESULTS_H
