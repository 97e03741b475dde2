// Telling repetitions, aggregates and errors apart in Google Benchmark's rows.

#include "bench/results/ForeignRows.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;
using namespace slotbench;

/// Any figure up to this can be written back as an integer.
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
  // Not `mhz_per_cpu`, which follows frequency scaling from run to run.
  if (std::optional<uint64_t> cpus = object.count("num_cpus"))
    context.host.machine["cpus"] = std::to_string(*cpus);
  for (const JsonObject &cache : object.objects("caches"))
    context.host
        .machine[formatv("L{0} {1} cache", cache.count("level").value_or(0),
                         cache.string("type").value_or(""))] =
        std::to_string(cache.count("size").value_or(0));
  return context;
}

/// The benchmark's name, and the aggregate's if the row is one. The old schema
/// has no `run_type`, and marks an aggregate only by the end of its name.
static std::pair<std::string, std::string> splitName(const JsonObject &row) {
  row.require("name");
  std::string name = row.string("name").value_or("");
  std::optional<std::string> type = row.string("run_type");
  auto [stem, suffix] = StringRef(name).rsplit('_');
  bool isAggregate =
      type ? type == "aggregate"
           : is_contained({"mean", "median", "stddev", "cv", "BigO", "RMS"},
                          suffix);
  if (!isAggregate)
    return {name, ""};
  return {row.string("run_name").value_or(stem.str()),
          row.string("aggregate_name").value_or(suffix.str())};
}

static Sample readForeignSample(const JsonObject &row, std::string name) {
  Sample sample{.cell = {std::move(name)}, .method = Method::Foreign};
  if (row.boolean("error_occurred").value_or(false)) {
    sample.status = Status::Crash;
    sample.message = row.string("error_message").value_or("");
  } else if (row.boolean("skipped").value_or(false)) {
    sample.status = Status::Skipped;
    sample.message = row.string("skip_message").value_or("");
  } else {
    for (Metric metric : {Metric::Time, Metric::CpuTime})
      sample.values[metric] = readFigure(row, infoOf(metric));
  }
  return sample;
}

void ForeignRows::add(const JsonObject &row) {
  auto [name, aggregate] = splitName(row);
  auto source = StringSwitch<std::optional<Source>>(aggregate)
                    .Case("", Source::Repetition)
                    .Case("median", Source::Median)
                    .Case("mean", Source::Mean)
                    .Default(std::nullopt);
  if (source)
    rows.emplace_back(*source, readForeignSample(row, std::move(name)));
}

void ForeignRows::moveTo(std::vector<Sample> &samples) {
  StringMap<Source> best;
  for (const auto &[source, sample] : rows) {
    Source &known = best[sample.cell.workload];
    known = std::max(known, source);
  }
  for (auto &[source, sample] : rows)
    if (source == best[sample.cell.workload])
      samples.push_back(std::move(sample));
  rows.clear();
}
