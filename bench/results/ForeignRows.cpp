// Reads the rows of a plain Google Benchmark file, and tells repetitions,
// aggregates and errors apart.

#include "bench/results/ForeignRows.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

/// Larger measurements are refused, since they cannot be written as integers.
static constexpr double kLargestFigure = 1e18;

static double readTimeUnit(const JsonObject &row) {
  std::string unit = row.string("time_unit").value_or("ns");
  double nanoseconds = StringSwitch<double>(unit)
                           .Case("ns", 1)
                           .Case("us", 1e3)
                           .Case("ms", 1e6)
                           .Case("s", 1e9)
                           .Default(0);
  if (nanoseconds == 0)
    row.reject("time_unit",
               toString(unknownName("unit", unit, {"ns", "us", "ms", "s"})));
  return nanoseconds;
}

std::optional<double> slotbench::readFigure(const JsonObject &row,
                                            const MetricInfo &info) {
  std::optional<double> value = row.number(info.key);
  if (value && info.unit == Unit::Nanoseconds)
    *value *= readTimeUnit(row);
  if (value && (*value < 0 || *value > kLargestFigure))
    row.reject(info.key, "expected a measurement from 0 to 1e18");
  return value;
}

Context slotbench::readForeignContext(const JsonObject &object) {
  Context context;
  context.date = object.string("date").value_or("");
  context.command = object.string("executable").value_or("");
  context.host.name = object.string("host_name").value_or("");
  // `mhz_per_cpu` is left out, since frequency scaling changes it in each run.
  if (std::optional<uint64_t> cpus = object.count("num_cpus"))
    context.host.machine["cpus"] = std::to_string(*cpus);
  for (const JsonObject &cache : object.objects("caches"))
    context.host
        .machine[formatv("L{0} {1} cache", cache.count("level").value_or(0),
                         cache.string("type").value_or(""))] =
        std::to_string(cache.count("size").value_or(0));
  // Times depend on the library's build type and on its version: release 1.9
  // changed how threaded benchmarks are timed.
  for (const char *key : {"library_version", "library_build_type"})
    context.host.toolchain[key] = object.string(key).value_or("not stated");
  return context;
}

// A user-defined counter may have the name of an optional Google Benchmark key.
// So these three helpers ignore a value of the wrong type for that key.

static std::optional<std::string> textOf(const JsonObject &row, StringRef key) {
  const Json *value = row.find(key);
  return value && value->is_string() ? row.string(key) : std::nullopt;
}

static bool isTrue(const JsonObject &row, StringRef key) {
  const Json *value = row.find(key);
  return value && *value == true;
}

static std::optional<uint64_t> indexOf(const JsonObject &row, StringRef key) {
  const Json *value = row.find(key);
  return value && value->is_number_unsigned() ? row.count(key) : std::nullopt;
}

static void readOutcome(const JsonObject &row, Sample &sample) {
  if (isTrue(row, "error_occurred")) {
    sample.status = Status::Crash;
    sample.message = textOf(row, "error_message").value_or("");
    return;
  }
  if (isTrue(row, "skipped")) {
    sample.status = Status::Skipped;
    sample.message = textOf(row, "skip_message").value_or("");
    return;
  }
  sample.values[Metric::Time] = readFigure(row, infoOf(Metric::Time));
  // A negative CPU time, from `PauseTiming`, is dropped: no check needs it.
  if (const Json *cpu = row.find("cpu_time"); cpu && cpu->is_number())
    if (double time = cpu->get<double>() * readTimeUnit(row);
        time >= 0 && time <= kLargestFigure)
      sample.values[Metric::CpuTime] = time;
}

ForeignRow slotbench::readForeignRow(const JsonObject &object) {
  object.require("name");
  std::string name = object.string("name").value_or("");
  ForeignRow row{
      .sample = {.cell = {name},
                 .method = Method::Foreign,
                 .iterations = indexOf(object, "iterations").value_or(1)},
      .registration =
          {indexOf(object, "family_index").value_or(0),
           indexOf(object, "per_family_instance_index").value_or(0)},
      .repetition = indexOf(object, "repetition_index")};
  auto [stem, suffix] = StringRef(name).rsplit('_');
  std::optional<std::string> type = textOf(object, "run_type");
  bool isComplexity =
      (suffix == "BigO" || suffix == "RMS") && !object.has("real_time");
  if (type == "aggregate" || isComplexity) {
    row.sample.cell.workload = textOf(object, "run_name").value_or(stem.str());
    row.aggregate = textOf(object, "aggregate_name").value_or(suffix.str());
  } else if (type) {
    row.aggregate = "";
  }
  if (is_contained({"", "mean", "median"}, row.aggregate.value_or("")))
    readOutcome(object, row.sample);
  return row;
}

/// Marks the aggregate rows in a file from an old Google Benchmark, which has
/// no `run_type`. A suffix such as "_mean" is not enough, since a benchmark's
/// own name may end in it. Aggregates come as consecutive rows from "X_mean" to
/// "X_stddev", and X itself then has several rows or none.
static void findOldAggregates(MutableArrayRef<ForeignRow> rows) {
  StringMap<unsigned> rowsByName;
  for (const ForeignRow &row : rows)
    if (!row.aggregate)
      ++rowsByName[row.sample.cell.workload];
  for (size_t first = 0; first < rows.size(); ++first) {
    StringRef name = rows[first].sample.cell.workload;
    if (rows[first].aggregate || !name.consume_back("_mean") ||
        rowsByName.lookup(name) == 1)
      continue;
    std::string stem = name.str();
    SmallVector<StringRef> block;
    for (StringRef suffix : {"mean", "median", "stddev", "cv"}) {
      if (first + block.size() == rows.size())
        break;
      const Sample &next = rows[first + block.size()].sample;
      if (next.cell.workload == (stem + "_" + suffix).str() &&
          is_contained<uint64_t>({0, rows[first].sample.iterations},
                                 next.iterations))
        block.push_back(suffix);
    }
    if (block.size() == 1)
      continue;
    for (auto [row, suffix] : zip(rows.drop_front(first), block)) {
      row.sample.cell.workload = stem;
      row.aggregate = suffix;
    }
  }
}

/// Renames different benchmarks of one name to "NAME #2" and so on. They differ
/// in family or instance index, or reuse a repetition index (joined files).
static void numberDuplicateNames(MutableArrayRef<ForeignRow> rows) {
  using Benchmark = std::pair<std::pair<uint64_t, uint64_t>, unsigned>;
  using Place = std::tuple<std::string, std::pair<uint64_t, uint64_t>,
                           std::string, uint64_t>;
  std::map<Place, unsigned> timesSeen;
  StringMap<std::map<Benchmark, SmallVector<Sample *>>> byName;
  for (ForeignRow &row : rows) {
    const std::string &name = row.sample.cell.workload;
    std::string aggregate = row.aggregate.value_or("");
    unsigned round = row.repetition || !aggregate.empty()
                         ? timesSeen[{name, row.registration, aggregate,
                                      row.repetition.value_or(0)}]++
                         : 0;
    byName[name][{row.registration, round}].push_back(&row.sample);
  }
  for (const auto &entry : byName)
    for (auto [index, samples] : enumerate(make_second_range(entry.second)))
      for (Sample *sample : samples)
        sample->cell.workload = numberedName(entry.first(), index);
}

/// Returns how useful `row` is as a sample: a repetition most, then a median,
/// then a mean. Any other aggregate gets 0.
static int rankOf(const ForeignRow &row) {
  return StringSwitch<int>(row.aggregate.value_or(""))
      .Case("", 3)
      .Case("median", 2)
      .Case("mean", 1)
      .Default(0);
}

std::vector<Sample> slotbench::toSamples(std::vector<ForeignRow> rows) {
  findOldAggregates(rows);
  erase_if(rows, [](const ForeignRow &row) { return rankOf(row) == 0; });
  numberDuplicateNames(rows);
  StringMap<int> bestRank;
  for (const ForeignRow &row : rows) {
    int &best = bestRank[row.sample.cell.workload];
    best = std::max(best, rankOf(row));
  }
  std::vector<Sample> samples;
  for (ForeignRow &row : rows)
    if (rankOf(row) == bestRank[row.sample.cell.workload])
      samples.push_back(std::move(row.sample));
  return samples;
}
