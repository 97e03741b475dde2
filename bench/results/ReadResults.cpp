// Reads results files. Rows that another program wrote go to ForeignRows.h.

#include "bench/results/ForeignRows.h"
#include "bench/results/ResultsFile.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"
#include "bench/support/Parallel.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <nlohmann/json.hpp>

#include <set>

using namespace llvm;
using namespace slotbench;

/// Leaves `value` as it is if the row lacks `key`.
template <typename Enum>
static void readEnum(const JsonObject &row, StringRef key,
                     ArrayRef<StringLiteral> names, Enum &value) {
  std::optional<std::string> name = row.string(key);
  if (!name)
    return;
  if (const StringLiteral *found = find(names, *name); found != names.end())
    value = static_cast<Enum>(found - names.begin());
  else
    row.reject(key, toString(unknownName(key, *name,
                                         to_vector_of<std::string>(names))));
}

static void readValues(const JsonObject &row, Sample &sample) {
  for (const MetricInfo &info : kMetrics)
    if (sample.ok() || (info.unit != Unit::Nanoseconds && !info.isCost()))
      sample.values[info.metric] = readFigure(row, info);
}

static void readBreakdowns(const JsonObject &row, Sample &sample) {
  if (std::optional<JsonObject> functions = row.object("functions"))
    for (const std::string &name : functions->keys())
      sample.functionInstructions[name] = functions->count(name).value_or(0);
  for (const JsonObject &pass : row.objects("passes"))
    sample.passes.push_back({pass.string("name").value_or(""),
                             pass.number("real_time"),
                             pass.number("instructions")});
  for (const JsonObject &function : row.objects("ir_functions"))
    sample.irFunctions.push_back({function.string("name").value_or(""),
                                  function.count("ops").value_or(0),
                                  function.number("real_time").value_or(0)});
}

static Sample readSample(const JsonObject &row) {
  for (StringRef key : {"workload", "variant", "slots", "status"})
    row.require(key);
  Sample sample;
  sample.cell = {row.string("workload").value_or(""),
                 row.string("variant").value_or(""),
                 row.count("slots").value_or(0)};
  readEnum(row, "status", kStatusNames, sample.status);
  readEnum(row, "method", kMethodNames, sample.method);
  readEnum(row, "work", kWorkNames, sample.work);
  readValues(row, sample);
  sample.message = row.string("message").value_or("");
  sample.iterations = row.count("iterations").value_or(1);
  sample.inputHash = row.string("input_hash").value_or("");
  sample.sourceHash = row.string("source_hash").value_or("");
  sample.recipe = {
      row.string("family").value_or(""),   row.count("seed").value_or(0),
      row.string("dialect").value_or(""),  row.strings("settings"),
      row.string("setup").value_or(""),    row.string("input").value_or(""),
      row.string("spelling").value_or(""), row.string("generator").value_or(""),
      row.string("template").value_or("")};
  if (std::optional<bool> converged = row.boolean("converged"))
    sample.driver = {*converged, row.boolean("changed").value_or(false),
                     row.boolean("all_erased").value_or(false)};
  readBreakdowns(row, sample);
  sample.failedPass = row.string("failed_pass").value_or("");
  sample.toolVersion = row.string("tool_version").value_or("");
  sample.part = row.count("part");
  return sample;
}

static Facts readFacts(const JsonObject &owner, StringRef key) {
  Facts facts;
  if (std::optional<JsonObject> object = owner.object(key))
    for (const std::string &name : object->keys())
      facts[name] = object->string(name).value_or("");
  return facts;
}

static Host readHost(const JsonObject &object) {
  return {object.string("host_name").value_or(""), readFacts(object, "machine"),
          readFacts(object, "toolchain")};
}

static std::optional<Shard> readShard(const JsonObject &owner) {
  std::optional<JsonObject> object = owner.object("shard");
  if (!object)
    return std::nullopt;
  uint64_t index = object->count("index").value_or(0);
  uint64_t count = object->count("count").value_or(0);
  if (index < 1 || index > count || count > UINT16_MAX)
    object->reject("", "expected 1 <= index <= count <= 65535");
  return Shard{static_cast<unsigned>(index), static_cast<unsigned>(count)};
}

static Context readOurContext(const JsonObject &object) {
  Context context;
  context.date = object.string("date").value_or("");
  context.version = object.string("slotbench_version").value_or("");
  context.commit = object.string("commit").value_or("");
  context.commitDate = object.string("commit_date").value_or("");
  context.commitDepth = object.count("commit_depth").value_or(0);
  context.dirty = object.boolean("dirty").value_or(false);
  context.command = object.string("command").value_or("");
  context.directory = object.string("directory").value_or("");
  context.host = readHost(object);
  context.shard = readShard(object);
  for (const JsonObject &part : object.objects("parts"))
    context.parts.push_back({readHost(part), readShard(part),
                             part.boolean("complete").value_or(true)});
  context.planHash = object.string("plan_hash").value_or("");
  context.complete = object.boolean("complete").value_or(true);
  context.timed = object.boolean("timed").value_or(true);
  context.sharedArguments = object.strings("shared_arguments");
  if (std::optional<JsonObject> thresholds = object.object("thresholds"))
    context.thresholds = readThresholds(*thresholds);
  return context;
}

/// Whether slotbench wrote `row`. Another program's counters may have the names
/// of our keys, but their values are never strings.
static bool isOurRow(const JsonObject &row) {
  auto hasText = [&](StringRef key) {
    const Json *value = row.find(key);
    return value && value->is_string();
  };
  return row.has("workload") && (hasText("variant") || hasText("status"));
}

/// Renames rows to "NAME #2" and so on where they share a name but differ in
/// the input or the measured pass, so that they are not pooled as repeats.
static void numberDifferentInputs(std::vector<Sample> &samples) {
  using Origin = std::pair<StringRef, StringRef>;
  auto originOf = [](const Sample &sample) {
    return Origin(sample.inputHash, sample.recipe.variant);
  };
  // Failed rows are ignored, since they may have no input hash.
  auto measured = make_filter_range(samples, std::mem_fn(&Sample::ok));
  std::map<CellKey, std::set<Origin>> origins;
  for (const Sample &sample : measured)
    origins[sample.cell].insert(originOf(sample));
  std::erase_if(origins, [](auto &entry) { return entry.second.size() == 1; });
  for (Sample &sample : measured)
    if (auto found = origins.find(sample.cell); found != origins.end()) {
      const std::set<Origin> &all = found->second;
      sample.cell.workload =
          numberedName(sample.cell.workload,
                       std::distance(all.begin(), all.find(originOf(sample))));
    }
}

Expected<Results> slotbench::parseResults(StringRef text, StringRef name) {
  Results results;
  std::vector<ForeignRow> foreign;
  JsonOptions options{.allowNonFinite = true, .streamedKey = "benchmarks"};
  options.onElement = [&](const JsonObject &row, StringRef repeatedKey) {
    if (!isOurRow(row))
      return foreign.push_back(readForeignRow(row));
    if (!repeatedKey.empty())
      row.reject(repeatedKey, "the key stands twice in one object");
    results.samples.push_back(readSample(row));
  };
  Expected<JsonDocument> document = JsonDocument::parse(text, name, options);
  if (!document)
    return document.takeError();
  JsonObject root = document->root();
  if (!root.has("benchmarks"))
    return fail("{0}: not a results file: it has no 'benchmarks' array", name);
  if (!root.objects("benchmarks").empty()) // Rows were streamed out of it.
    root.reject("benchmarks", "expected an array of rows");

  if (std::optional<JsonObject> context = root.object("context")) {
    // Check the format first, since a newer one would explain any other error.
    std::optional<uint64_t> format = context->count("slotbench_format");
    if (format > kResultsFormat)
      return fail("{0}: the file has slotbench_format {1}, and this slotbench "
                  "reads up to {2}; use a newer slotbench",
                  name, *format, kResultsFormat);
    results.context =
        format ? readOurContext(*context) : readForeignContext(*context);
  }
  for (const Sample &sample : results.samples)
    if (sample.part && *sample.part >= results.context.parts.size())
      root.reject("benchmarks", "a row's 'part' is not in context.parts");
  if (Error error = document->takeError())
    return error;
  numberDifferentInputs(results.samples);
  for (Sample &sample : toSamples(std::move(foreign)))
    results.samples.push_back(std::move(sample));
  return results;
}

std::string slotbench::resultsPathIn(StringRef folder) {
  SmallString<128> path(folder);
  sys::path::append(path, "results.json");
  return path.str().str();
}

Expected<Results> slotbench::readResults(StringRef fileOrFolder) {
  std::string path = sys::fs::is_directory(fileOrFolder)
                         ? resultsPathIn(fileOrFolder)
                         : fileOrFolder.str();
  auto buffer = readFile(path, kMaxResultsBytes);
  if (!buffer)
    return buffer.takeError();
  return parseResults((*buffer)->getBuffer(), path);
}

Expected<Context> slotbench::readContext(StringRef path) {
  auto buffer = readFile(path, kMaxResultsBytes);
  if (!buffer)
    return buffer.takeError();
  // `printResults` writes the rows last, so parse only the text before them.
  StringRef text = (*buffer)->getBuffer();
  auto [head, rows] = text.split("\n\"benchmarks\": [");
  Expected<Results> results =
      parseResults(rows.empty() || !head.contains("\"context\"")
                       ? text.str()
                       : head.str() + R"("benchmarks": []})",
                   path);
  if (!results)
    return results.takeError();
  return std::move(results->context);
}

Expected<std::vector<Results>>
slotbench::readAllResults(ArrayRef<std::string> filesOrFolders) {
  std::vector<Results> all(filesOrFolders.size());
  if (Error error = tryInParallel(all.size(), [&](size_t index) {
        return readResults(filesOrFolders[index]).moveInto(all[index]);
      }))
    return error;
  return all;
}
