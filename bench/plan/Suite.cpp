// Reads a suite, a JSON file that lists what to measure; see docs/suites.md.

#include "bench/plan/Suite.h"
#include "bench/plan/Shapes.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"
#include "bench/support/Installation.h"
#include "bench/support/Json.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

/// An entry makes a workload for every combination of its lists of values, so
/// without a limit a short file could ask for any number of them.
static constexpr size_t kMaxWorkloads = 10000;

/// Returns `value`. If it is an error, records that against `key`, and returns
/// an empty `T`.
template <typename T>
static T orReject(Expected<T> value, const JsonObject &object, StringRef key) {
  if (value)
    return std::move(*value);
  object.reject(key, toString(value.takeError()));
  return T();
}

/// An entry has exactly one of these keys.
static constexpr StringLiteral kWorkloadKeys[] = {"family", "shape", "input",
                                                  "generator", "corpus"};

/// The key under which `object` lists sizes, or an empty string.
static StringRef findSizeKey(const JsonObject &object) {
  if (!object.has("size"))
    return object.has("slots") ? "slots" : "";
  if (object.has("slots"))
    object.reject("size", "'slots' is the same key; give only one of them");
  return "size";
}

namespace {

class SuiteReader {
public:
  SuiteReader(const JsonObject &root, StringRef folder)
      : root(root), folder(folder) {}

  Suite read() {
    root.allowOnly({"description", "workloads", "variants", "slots", "size",
                    "seed", "dialect", "metrics", "samples", "cell_seconds",
                    "timeout", "memory_limit", "pass_plugins",
                    "dialect_plugins", "thresholds"});
    suite.variants = readVariants(root, "variants");
    readSettings(suite.settings);
    for (const JsonObject &entry : root.objects("workloads"))
      readEntry(entry);
    if (suite.entries.empty())
      root.reject("workloads", "a suite needs at least one, such as "
                               "[{\"family\": \"diamonds\"}]");
    return std::move(suite);
  }

private:
  std::vector<VariantSpec> readVariants(const JsonObject &object,
                                        StringRef key) {
    return orReject(parseVariants(object.strings(key), folder), object, key);
  }

  void readSettings(Plan &plan) {
    if (!root.strings("metrics").empty())
      plan.metrics =
          orReject(orderMetrics(root.strings("metrics")), root, "metrics");
    plan.samples = std::min<uint64_t>(
        root.count("samples").value_or(plan.samples), UINT_MAX);
    plan.cellSeconds = root.number("cell_seconds").value_or(plan.cellSeconds);
    plan.limits.timeoutSeconds =
        root.number("timeout").value_or(plan.limits.timeoutSeconds);
    if (std::optional<std::string> size = root.string("memory_limit"))
      plan.limits.memoryBytes =
          orReject(parseMemoryLimit(*size), root, "memory_limit");
    for (const std::string &path : root.strings("pass_plugins"))
      plan.plugins.passes.push_back(resolvePath(path, folder));
    for (const std::string &path : root.strings("dialect_plugins"))
      plan.plugins.dialects.push_back(resolvePath(path, folder));
    if (std::optional<JsonObject> thresholds = root.object("thresholds"))
      plan.thresholds = readThresholds(*thresholds);
  }

  /// Returns `entry` if it has `key`, and otherwise the suite's top-level
  /// object, which holds the defaults.
  JsonObject ownerOf(const JsonObject &entry, StringRef key) const {
    return entry.has(key) ? entry : root;
  }

  /// Replaces each workload by a copy for each value, changed by `set`.
  template <typename T, typename Setter>
  void sweep(std::vector<Workload> &workloads, const std::vector<T> &values,
             Setter set) {
    if (values.empty())
      return;
    std::vector<Workload> swept;
    for (const Workload &workload : workloads)
      for (const T &value : values)
        if (swept.size() <= kMaxWorkloads)
          set(swept.emplace_back(workload), value);
    workloads = std::move(swept);
  }

  std::vector<Workload> readFamilies(const JsonObject &entry) {
    std::vector<Workload> workloads;
    for (const std::string &family : entry.strings("family"))
      workloads.push_back(orReject(familyWorkload(family), entry, "family"));
    sweep(workloads, ownerOf(entry, "seed").counts("seed"),
          [](Workload &workload, uint64_t seed) { workload.seed = seed; });
    JsonObject owner = ownerOf(entry, "dialect");
    sweep(workloads, owner.strings("dialect"),
          [&](Workload &workload, StringRef name) {
            workload.dialect = orReject(parseDialect(name), owner, "dialect");
          });
    if (std::optional<JsonObject> settings = entry.object("set"))
      for (const std::string &key : settings->keys())
        sweep(workloads, settings->counts(key),
              [&](Workload &workload, uint64_t value) {
                workload.settings[key] = value;
              });
    return workloads;
  }

  std::vector<Workload> readWorkloads(const JsonObject &entry) {
    auto keys = to_vector(make_filter_range(
        kWorkloadKeys, [&](StringRef key) { return entry.has(key); }));
    if (keys.size() != 1) {
      entry.reject("", "give exactly one of 'family', 'shape', 'input', "
                       "'generator' and 'corpus'");
      return {};
    }
    StringRef key = keys.front();
    if (key == "family")
      return readFamilies(entry);
    for (StringRef other : {"seed", "dialect", "set"})
      if (entry.has(other))
        entry.reject(other, "only a family takes this key");
    std::vector<Workload> workloads;
    for (const std::string &value : entry.strings(key))
      if (key == "shape")
        workloads.push_back(orReject(shapeWorkload(value), entry, key));
      else if (key == "generator")
        workloads.push_back(
            orReject(generatorWorkload(value, folder), entry, key));
      else
        append_range(workloads, readFiles(entry, key, value));
    if (StringRef size = findSizeKey(entry);
        !size.empty() && all_of(workloads, std::mem_fn(&Workload::isFile)))
      entry.reject(size, "a file has no size to choose");
    return workloads;
  }

  std::vector<Workload> readFiles(const JsonObject &entry, StringRef key,
                                  StringRef path) {
    std::string base = key == "corpus"
                           ? Installation::current().getCorpusFolder()
                           : folder.str();
    return orReject(fileWorkloads(resolvePath(path, base)), entry, key);
  }

  void readEntry(const JsonObject &entry) {
    entry.allowOnly({"family", "shape", "input", "generator", "corpus", "name",
                     "slots", "size", "seed", "dialect", "set", "setup",
                     "variants", "thresholds"});
    SuiteEntry common;
    const JsonObject &sized = findSizeKey(entry).empty() ? root : entry;
    if (StringRef key = findSizeKey(sized); !key.empty())
      common.group.sizes = sized.counts(key);
    common.group.variants = entry.has("variants")
                                ? readVariants(entry, "variants")
                                : suite.variants;
    if (std::optional<JsonObject> thresholds = entry.object("thresholds"))
      common.thresholds = readThresholdSet(*thresholds);

    for (Workload &workload : readWorkloads(entry)) {
      if (suite.entries.size() == kMaxWorkloads)
        return entry.reject("", "the suite passes the limit of " +
                                    Twine(kMaxWorkloads) + " workloads");
      workload.name = entry.string("name").value_or(workload.name);
      workload.setup = entry.string("setup").value_or(workload.setup);
      if (workload.name.empty())
        entry.reject("name", "a name cannot be empty");
      suite.entries.emplace_back(common).group.workload = std::move(workload);
    }
  }

  const JsonObject &root;
  StringRef folder;
  Suite suite;
};

} // namespace

std::vector<std::string> slotbench::builtInSuiteNames() {
  return listFileStems(Installation::current().getSuitesFolder(), ".json");
}

std::string slotbench::builtInSuitePath(StringRef name) {
  return (Installation::current().getSuitesFolder() + "/" + name + ".json")
      .str();
}

Expected<Suite> slotbench::readSuite(StringRef nameOrPath) {
  std::string path = nameOrPath.str();
  std::vector<std::string> names = builtInSuiteNames();
  if (is_contained(names, path))
    path = builtInSuitePath(path);
  else if (nameOrPath.find_first_of("./") == StringRef::npos &&
           !sys::fs::is_regular_file(path))
    return unknownName("suite", nameOrPath, names);

  Expected<JsonDocument> document =
      JsonDocument::read(path, {.maxBytes = 1 << 20, .allowComments = true});
  if (!document)
    return document.takeError();
  JsonObject root = document->root();
  Suite suite = SuiteReader(root, sys::path::parent_path(path)).read();
  if (Error error = document->takeError())
    return error;
  return suite;
}
