// Renames workloads that share a name. Files first get as much of their path as
// tells them apart; any that still clash get the settings in which they differ.

#include "bench/plan/Naming.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

using Properties = std::map<std::string, std::string>;

static Properties propertiesOf(const Workload &workload) {
  Properties properties = {{"family", workload.family},
                           {"generator", workload.generator},
                           {"dialect", dialectName(workload.dialect).str()},
                           {"seed", std::to_string(workload.seed)},
                           {"setup", workload.setup}};
  for (const auto &[key, value] : workload.settings)
    properties[key] = std::to_string(value);
  return properties;
}

static void addDifferingProperties(ArrayRef<Workload *> clashing) {
  std::map<std::pair<std::string, std::string>, size_t> occurrences;
  for (const Workload *workload : clashing)
    for (const auto &property : propertiesOf(*workload))
      ++occurrences[property];
  for (Workload *workload : clashing) {
    std::vector<std::string> own;
    for (const auto &property : propertiesOf(*workload))
      if (occurrences[property] < clashing.size() && !property.second.empty())
        own.push_back(property.first + "=" + property.second);
    if (!own.empty())
      workload->name += "[" + join(own, ",") + "]";
  }
}

/// The last `count` parts of a file's absolute path.
static std::string pathSuffix(const Workload &file, size_t count) {
  SmallString<128> path(file.path);
  std::ignore = sys::fs::make_absolute(path);
  sys::path::remove_dots(path, /*remove_dot_dot=*/true);
  SmallVector<StringRef> parts;
  path.str().split(parts, '/', -1, /*KeepEmpty=*/false);
  return join(ArrayRef(parts).take_back(count), "/");
}

static void addDifferingFolders(ArrayRef<Workload *> clashing) {
  auto countDistinct = [&](size_t parts) {
    StringSet<> suffixes;
    for (const Workload *workload : clashing)
      suffixes.insert(pathSuffix(*workload, parts));
    return suffixes.size();
  };
  size_t files = countDistinct(SIZE_MAX), parts = 1;
  if (files == 1)
    return;
  while (countDistinct(parts) < files)
    ++parts;
  for (Workload *workload : clashing) {
    std::string suffix = pathSuffix(*workload, parts);
    workload->name = workload->name == sys::path::filename(workload->path)
                         ? suffix
                         : workload->name + "/" + suffix;
  }
}

static void forEachNameClash(ArrayRef<Workload *> workloads,
                             function_ref<void(ArrayRef<Workload *>)> rename) {
  StringMap<std::vector<Workload *>> byName;
  for (Workload *workload : workloads)
    byName[workload->name].push_back(workload);
  for (const auto &entry : byName)
    if (entry.second.size() > 1)
      rename(entry.second);
}

void slotbench::makeNamesUnique(ArrayRef<Workload *> workloads) {
  forEachNameClash(
      to_vector(make_filter_range(
          workloads, [](Workload *each) { return !each->path.empty(); })),
      addDifferingFolders);
  forEachNameClash(workloads, addDifferingProperties);
  for (Workload *workload : workloads) {
    replace(workload->name, '/', ':');
    // The results file holds only UTF-8. Repair the name now, so that a resumed
    // run finds its earlier samples under the same name.
    if (!json::isUTF8(workload->name))
      workload->name = json::fixUTF8(workload->name);
  }
}
