// Applies the command line's options to a suite (a file that lists what to
// measure), and checks the resulting plan. A family is a built-in IR generator.

#include "bench/plan/Plan.h"
#include "bench/plan/Naming.h"
#include "bench/plan/Shapes.h"
#include "bench/plan/Suite.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxCells = 100000;
static constexpr unsigned kMaxSamples = 10000;

/// Keeps the suite's entries of these families, and adds the families that it
/// lacks.
static Error chooseFamilies(Suite &suite, ArrayRef<std::string> families) {
  erase_if(suite.entries, [&](const SuiteEntry &entry) {
    return !is_contained(families, entry.group.workload.family);
  });
  for (const std::string &family : families) {
    Expected<Workload> workload = familyWorkload(family);
    if (!workload)
      return workload.takeError();
    if (none_of(suite.entries, [&](const SuiteEntry &entry) {
          return entry.group.workload.family == family;
        }))
      suite.entries.push_back({{*workload, {}, suite.variants}});
  }
  return Error::success();
}

static Error chooseWorkloads(Suite &suite, const PlanOptions &options) {
  if (!options.families.empty())
    if (Error error = chooseFamilies(suite, options.families))
      return error;
  for (const std::string &path : options.inputs) {
    Expected<std::vector<Workload>> files = fileWorkloads(path);
    if (!files)
      return files.takeError();
    for (Workload &file : *files)
      suite.entries.push_back({{std::move(file), {}, suite.variants}});
  }
  auto add = [&](Expected<Workload> workload) {
    if (workload)
      suite.entries.push_back({{std::move(*workload), {}, suite.variants}});
    return workload.takeError();
  };
  for (const std::string &name : options.shapes)
    if (Error error = add(shapeWorkload(name)))
      return error;
  for (const std::string &command : options.generators)
    if (Error error = add(generatorWorkload(command)))
      return error;
  return Error::success();
}

static const Family *familyOf(const SuiteEntry &entry) {
  const Workload &workload = entry.group.workload;
  return workload.isFamily() ? &cantFail(findFamily(workload.family)) : nullptr;
}

/// Applies each `--set` to the families that have the parameter. If none has
/// it, all get it, so that validation fails with a list of the real parameters.
static Error applySettings(Suite &suite, const PlanOptions &options) {
  Expected<Settings> settings = parseSettings(options.settings);
  if (!settings)
    return settings.takeError();
  for (const auto &setting : *settings) {
    auto takesIt = [&](const SuiteEntry &entry) {
      const Family *family = familyOf(entry);
      return family && family->findParameter(setting.first);
    };
    bool isKnown = any_of(suite.entries, takesIt);
    for (SuiteEntry &entry : suite.entries)
      if (isKnown ? takesIt(entry) : familyOf(entry) != nullptr)
        entry.group.workload.settings[setting.first] = setting.second;
  }
  return Error::success();
}

/// Applies `--dialect`. Families of a suite that lack the dialect are dropped.
/// A family that the user named stays, and validation later refuses it.
static Error applyDialect(Suite &suite, const PlanOptions &options) {
  if (options.dialect.empty())
    return Error::success();
  Expected<SlotDialect> dialect = parseDialect(options.dialect);
  if (!dialect)
    return dialect.takeError();
  auto lacksIt = [&](const SuiteEntry &entry) {
    return familyOf(entry) && !familyOf(entry)->supports(*dialect);
  };
  if (options.families.empty() && !all_of(suite.entries, lacksIt))
    erase_if(suite.entries, lacksIt);
  for (SuiteEntry &entry : suite.entries)
    if (familyOf(entry))
      entry.group.workload.dialect = *dialect;
  return Error::success();
}

static Error checkSize(const Workload &workload, uint64_t size) {
  if (workload.isFamily())
    return validate(specOf(workload, size));
  if (size == 0 || size > kMaxSlots)
    return fail("{0}: a size of {1} is not from 1 to {2}", workload.name, size,
                kMaxSlots);
  return Error::success();
}

static Error completeGroup(CellGroup &group, const PlanOptions &options) {
  if (!options.variants.empty() || group.variants.empty())
    if (Error error =
            parseVariants(options.variants.empty() ? options.defaultVariants
                                                   : options.variants,
                          /*folder=*/"")
                .moveInto(group.variants))
      return error;
  if (!options.setup.empty())
    group.workload.setup = options.setup;
  if (!options.name.empty())
    group.workload.name = options.name;
  if (group.workload.isFile()) {
    group.sizes = {0};
    return all_of(group.variants, std::mem_fn(&VariantSpec::isTool))
               ? Error::success()
               : checkKindOfFile(group.workload);
  }

  if (group.workload.isFamily())
    group.workload.seed = options.seed.value_or(group.workload.seed);
  if (!options.slots.empty() || group.sizes.empty())
    group.sizes = options.slots.empty() ? options.defaultSizes : options.slots;
  sort(group.sizes);
  group.sizes.erase(unique(group.sizes), group.sizes.end());
  for (uint64_t size : group.sizes)
    if (Error error = checkSize(group.workload, size))
      return error;
  return Error::success();
}

static bool isSameWork(const CellGroup &a, const CellGroup &b) {
  Workload other = b.workload;
  if (sys::fs::equivalent(a.workload.path, other.path))
    other.path = a.workload.path;
  return a.workload == other && a.sizes == b.sizes && a.variants == b.variants;
}

/// Moves the entries into `plan`, without duplicates. Those arise when `--seed`
/// overrides a suite's list of seeds, or when a file is named twice.
static Error collectGroups(std::vector<SuiteEntry> &entries, Plan &plan) {
  makeNamesUnique(to_vector(map_range(
      entries, [](SuiteEntry &entry) { return &entry.group.workload; })));
  StringMap<size_t> indexOfName;
  size_t cells = 0;
  for (auto &[group, thresholds] : entries) {
    const std::string &name = group.workload.name;
    auto [known, isNew] = indexOfName.try_emplace(name, plan.groups.size());
    if (!isNew && !isSameWork(plan.groups[known->second], group))
      return fail("two workloads are called '{0}'; give one a \"name\"", name);
    if (!isNew)
      continue;
    if (thresholds != Thresholds::Set())
      plan.thresholds.overrideWith({.byWorkload = {{name, thresholds}}});
    cells += group.sizes.size() * group.variants.size();
    if (cells > kMaxCells)
      return fail("the plan passes the limit of {0} cells", kMaxCells);
    plan.groups.push_back(std::move(group));
  }
  return Error::success();
}

static Error applyLimits(Plan &plan, const PlanOptions &options) {
  plan.samples = options.samples.value_or(plan.samples);
  if (plan.samples == 0 || plan.samples > kMaxSamples)
    return fail("the number of samples goes from 1 to {0}", kMaxSamples);
  double &timeout = plan.limits.timeoutSeconds;
  timeout = options.timeoutSeconds.value_or(timeout);
  if (!(timeout > 0))
    return fail("the timeout must be a number of seconds above zero");
  if (plan.cellSeconds < 0)
    return fail("cell_seconds cannot be negative");
  if (options.memoryLimit.empty())
    return Error::success();
  return parseMemoryLimit(options.memoryLimit)
      .moveInto(plan.limits.memoryBytes);
}

static Error addPlugins(std::vector<std::string> &paths,
                        ArrayRef<std::string> more) {
  append_range(paths, more);
  for (std::string &path : paths) {
    if (!sys::fs::is_regular_file(path))
      return fail("{0}: there is no such plugin file", path);
    // A name without a slash would be looked up among the system's libraries.
    if (!StringRef(path).contains('/'))
      path.insert(0, "./");
  }
  return Error::success();
}

static Error applyOptions(Suite &suite, const PlanOptions &options) {
  for (auto step : {chooseWorkloads, applySettings, applyDialect})
    if (Error error = step(suite, options))
      return error;
  if (!options.settings.empty() && none_of(suite.entries, familyOf))
    return fail("--set applies to families, and none was chosen");
  if (!options.slots.empty() &&
      all_of(suite.entries, [](const SuiteEntry &entry) {
        return entry.group.workload.isFile();
      }))
    return fail("--size and --slots apply to families, shapes, templates and "
                "generators, and none was chosen");
  for (SuiteEntry &entry : suite.entries)
    if (Error error = completeGroup(entry.group, options))
      return error;

  Plan &plan = suite.settings;
  if (!options.metrics.empty())
    if (Error error = orderMetrics(options.metrics).moveInto(plan.metrics))
      return error;
  if (Error error = joinErrors(
          addPlugins(plan.plugins.passes, options.plugins.passes),
          addPlugins(plan.plugins.dialects, options.plugins.dialects)))
    return error;
  if (Error error = applyLimits(plan, options))
    return error;
  return collectGroups(suite.entries, plan);
}

bool PlanOptions::namesWorkloads() const {
  return !suite.empty() || !families.empty() || !inputs.empty() ||
         !shapes.empty() || !generators.empty();
}

void PlanOptions::clearWorkloads() {
  suite.clear();
  families = inputs = shapes = generators = {};
}

Expected<Plan> slotbench::makePlan(const PlanOptions &options) {
  std::string name =
      options.namesWorkloads() ? options.suite : options.defaultSuite;
  Suite suite;
  if (!name.empty())
    if (Error error = readSuite(name).moveInto(suite))
      return error;
  if (Error error = applyOptions(suite, options))
    return options.suite.empty()
               ? std::move(error)
               : fail("{0}: {1}", name, toString(std::move(error)));
  return std::move(suite.settings);
}

std::vector<std::string> slotbench::sharedArguments(const Plan &plan) {
  std::vector<std::string> arguments = pluginArguments(plan.plugins);
  const Limits usual = Plan().limits;
  if (plan.limits.timeoutSeconds != usual.timeoutSeconds)
    arguments.push_back(
        formatv("--timeout={0}", format("%g", plan.limits.timeoutSeconds)));
  if (plan.limits.memoryBytes != usual.memoryBytes)
    arguments.push_back(
        formatv("--memory-limit={0}M", plan.limits.memoryBytes >> 20));
  return arguments;
}
