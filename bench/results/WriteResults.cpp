// Writes results.json: the context indented, then a line for each row, so that
// a results file kept in Git gives a readable diff.

#include "bench/results/ResultsFile.h"
#include "bench/support/Files.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

/// The time in a failed row: one day. Google Benchmark's compare.py stops on a
/// row with no time, and shows a time of zero as the best of improvements.
static constexpr double kFailedNanoseconds = 86400e9;

template <typename T>
static void addIfAny(Json &object, const char *key, const T &value) {
  if (!value.empty())
    object[key] = value;
}

static void addOrigin(Json &object, const Host &host,
                      std::optional<Shard> shard) {
  object["host_name"] = host.name;
  object["machine"] = host.machine;
  object["toolchain"] = host.toolchain;
  if (shard)
    object["shard"] = {{"index", shard->index}, {"count", shard->count}};
}

static Json contextToJson(const Context &context) {
  Json json = {{"slotbench_format", kResultsFormat},
               {"slotbench_version", context.version},
               {"date", context.date},
               {"commit", context.commit},
               {"command", context.command},
               {"complete", context.complete},
               {"timed", context.timed}};
  addIfAny(json, "directory", context.directory);
  addIfAny(json, "commit_date", context.commitDate);
  if (context.commitDepth)
    json["commit_depth"] = context.commitDepth;
  if (context.dirty)
    json["dirty"] = true;
  addOrigin(json, context.host, context.shard);
  for (const Part &part : context.parts) {
    Json &entry = json["parts"].emplace_back();
    addOrigin(entry, part.host, part.shard);
    entry["complete"] = part.complete;
  }
  addIfAny(json, "plan_hash", context.planHash);
  addIfAny(json, "shared_arguments", context.sharedArguments);
  addIfAny(json, "thresholds", toJson(context.thresholds));
  return json;
}

static void addValues(Json &row, const Sample &sample) {
  PerMetric<double> values = sample.values;
  if (!sample.ok())
    values[Metric::Time] = values[Metric::CpuTime] = kFailedNanoseconds;
  else if (!values[Metric::CpuTime]) // The schema has both times or neither.
    values[Metric::CpuTime] = values[Metric::Time];
  row["time_unit"] = "ns";
  for (const MetricInfo &info : kMetrics) {
    std::optional<double> value = values[info.metric];
    if (value && info.unit == Unit::Nanoseconds)
      row[info.key.data()] = *value;
    else if (value)
      row[info.key.data()] = std::llround(*value);
  }
}

static void addRecipe(Json &row, const Recipe &recipe) {
  if (!recipe.family.empty()) {
    row["family"] = recipe.family;
    row["seed"] = recipe.seed;
  }
  addIfAny(row, "dialect", recipe.dialect);
  addIfAny(row, "settings", recipe.settings);
  addIfAny(row, "setup", recipe.setup);
  addIfAny(row, "input", recipe.input);
  addIfAny(row, "spelling", recipe.variant);
  addIfAny(row, "generator", recipe.generator);
  addIfAny(row, "template", recipe.templatePath);
}

static void addBreakdowns(Json &row, const Sample &sample) {
  addIfAny(row, "functions", sample.functionInstructions);
  for (const PassCost &pass : sample.passes) {
    Json &entry = row["passes"].emplace_back();
    entry["name"] = pass.name;
    if (pass.nanoseconds)
      entry["real_time"] = *pass.nanoseconds;
    if (pass.instructions)
      entry["instructions"] = std::llround(*pass.instructions);
  }
  for (const IrFunctionCost &function : sample.irFunctions)
    row["ir_functions"].push_back({{"name", function.name},
                                   {"ops", function.ops},
                                   {"real_time", function.nanoseconds}});
}

static void fillRow(Json &row, const Sample &sample, unsigned repetition) {
  row["name"] = sample.cell.name();
  row["run_name"] = sample.cell.name();
  row["run_type"] = "iteration";
  row["repetition_index"] = repetition;
  row["workload"] = sample.cell.workload;
  row["variant"] = sample.cell.variant;
  row["size"] = sample.cell.slots;
  row["slots"] = sample.cell.slots;
  row["status"] = nameOf(sample.status).str();
  addIfAny(row, "message", sample.message);
  addIfAny(row, "failed_pass", sample.failedPass);
  if (!sample.ok()) {
    row["error_occurred"] = true;
    row["error_message"] = nameOf(sample.status).str() + ": " + sample.message;
  }
  row["method"] = nameOf(sample.method).str();
  if (sample.work != Work::Slots)
    row["work"] = nameOf(sample.work).str();
  row["iterations"] = sample.iterations;
  addValues(row, sample);
  row["input_hash"] = sample.inputHash;
  addIfAny(row, "source_hash", sample.sourceHash);
  addRecipe(row, sample.recipe);
  if (sample.driver) {
    row["converged"] = sample.driver->converged;
    row["changed"] = sample.driver->changed;
    row["all_erased"] = sample.driver->allErased;
  }
  addIfAny(row, "tool_version", sample.toolVersion);
  if (sample.part)
    row["part"] = *sample.part;
  addBreakdowns(row, sample);
}

void slotbench::printResults(raw_ostream &out, const Results &results) {
  out << "{\n\"context\": " << dumpJson(contextToJson(results.context), 2)
      << ",\n\"benchmarks\": [";
  StringMap<unsigned> repetitions;
  ListSeparator comma(",");
  Json row = Json::object();
  for (const Sample &sample : results.samples) {
    row.clear(); // Reusing one object saves allocations.
    fillRow(row, sample, repetitions[sample.cell.name()]++);
    out << comma << "\n" << dumpJson(row);
  }
  out << "\n]\n}\n";
}

Error slotbench::writeResults(StringRef path, const Results &results) {
  return writeFile(path, [&](raw_ostream &out) { printResults(out, results); });
}
