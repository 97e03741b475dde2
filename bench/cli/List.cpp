// `slotbench list`: prints the built-in families (IR generators), shapes (IR
// templates), variants (passes to measure), suites and metrics.

#include "bench/cli/Command.h"
#include "bench/output/Table.h"
#include "bench/plan/Probes.h"
#include "bench/plan/Shapes.h"
#include "bench/plan/Suite.h"
#include "bench/support/Json.h"

#include "llvm/ADT/StringExtras.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

namespace {

/// A shape, a variant, a suite or a metric.
struct Entry {
  std::string name, summary;
};

struct Section {
  StringRef key, heading;
  std::vector<Entry> entries;
};

} // namespace

/// Reads only the suite's description. `readSuite` would fail if the suite
/// names IR files that have not been built yet.
static std::string describeSuite(StringRef name) {
  JsonDocument suite = orExit(
      JsonDocument::read(builtInSuitePath(name), {.allowComments = true}));
  return suite.root().string("description").value_or("");
}

static std::vector<Section> gatherSections() {
  Section shapes = {"shapes", "shape"}, variants = {"variants", "variant"},
          suites = {"suites", "suite"}, metrics = {"metrics", "metric"};
  for (const std::string &name : shapeNames())
    shapes.entries.push_back({name, orExit(summarizeShape(name))});
  for (const BuiltInVariant &variant : builtInVariants())
    variants.entries.push_back({variant.name.str(), variant.summary.str()});
  for (const std::string &name : builtInSuiteNames())
    suites.entries.push_back({name, describeSuite(name)});
  for (const Probe &probe : kProbes)
    metrics.entries.push_back(
        {probe.name.str(),
         formatv("{0}, which is {1}", infoOf(probe.figure).key,
                 probe.isExact() ? "exact" : "noisy")});
  return {shapes, variants, suites, metrics};
}

static std::vector<std::string> dialectsOf(const Family &family) {
  std::vector<std::string> names;
  for (SlotDialect dialect : {SlotDialect::LLVM, SlotDialect::MemRef})
    if (family.supports(dialect))
      names.push_back(dialectName(dialect).str());
  return names;
}

static Json toJson(const Family &family) {
  Json parameters = Json::array();
  for (const Parameter &parameter : family.parameters)
    parameters.push_back({{"name", parameter.name.str()},
                          {"summary", parameter.help.str()},
                          {"default", parameter.defaultValue},
                          {"min", parameter.min},
                          {"max", parameter.max},
                          {"multiplies_size", parameter.multipliesSize}});
  return {
      {"name", family.name.str()},
      {"summary", family.summary.str()},
      {"control_flow", family.controlFlow == ControlFlow::CFG ? "cfg" : "scf"},
      {"dialects", dialectsOf(family)},
      {"size_unit", family.sizeUnit.str()},
      {"min_size", family.minSlots},
      {"setup", family.setupPipeline.str()},
      {"parameters", parameters}};
}

static void printJson(ArrayRef<Section> sections) {
  Json all;
  for (const Family &family : getFamilies())
    all["families"].push_back(toJson(family));
  for (const Section &section : sections) {
    Json &entries = all[section.key.str()] = Json::array();
    for (const Entry &entry : section.entries)
      entries.push_back({{"name", entry.name}, {"summary", entry.summary}});
  }
  outs() << dumpJson(all, 2) << '\n';
}

static void printFamilies() {
  Table families({{"family"}, {"dialects"}, {"size in"}, {"summary"}});
  Table parameters({{"family"}, {"--set"}, {"meaning"}});
  auto isUniversal = [](const Parameter &parameter) {
    return all_of(getFamilies(), [&](const Family &family) {
      return family.findParameter(parameter.name);
    });
  };
  auto addParameter = [&](StringRef family, const Parameter &parameter) {
    parameters.add({family.str(),
                    formatv("{0}={1}", parameter.name, parameter.defaultValue),
                    parameter.help.str()});
  };
  for (const Parameter &parameter :
       make_filter_range(getFamilies().front().parameters, isUniversal))
    addParameter("(all)", parameter);
  for (const Family &family : getFamilies()) {
    families.add({family.name.str(), join(dialectsOf(family), ", "),
                  family.sizeUnit.str(), family.summary.str()});
    for (const Parameter &parameter : family.parameters)
      if (!isUniversal(parameter))
        addParameter(family.name, parameter);
  }
  families.printText(outs());
  parameters.printText(outs() << '\n');
}

static void printText(ArrayRef<Section> sections) {
  printFamilies();
  for (const Section &section : sections) {
    Table table({{section.heading.str()}, {"summary"}});
    for (const Entry &entry : section.entries)
      table.add({entry.name, entry.summary});
    table.printText(outs() << '\n');
  }
}

Outcome slotbench::listCommand(CLI::App &app) {
  bool asJson = false;
  addFlag(app, "--json", asJson, "Print JSON, with each parameter's range");
  addExample(app, "slotbench list");
  addExample(app, "slotbench list --json");
  parseOptions(app);

  (asJson ? printJson : printText)(gatherSections());
  return Outcome::Passed;
}
