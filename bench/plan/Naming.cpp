// Tells namesakes apart: files by their folders, then all by their settings.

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

static void addDifferingProperties(ArrayRef<Workload *> namesakes) {
  std::map<std::pair<std::string, std::string>, size_t> holders;
  for (const Workload *workload : namesakes)
    for (const auto &property : propertiesOf(*workload))
      ++holders[property];
  for (Workload *workload : namesakes) {
    std::vector<std::string> own;
    for (const auto &property : propertiesOf(*workload))
      if (holders[property] < namesakes.size() && !property.second.empty())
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

static void addDifferingFolders(ArrayRef<Workload *> namesakes) {
  auto countDistinct = [&](size_t parts) {
    StringSet<> suffixes;
    for (const Workload *workload : namesakes)
      suffixes.insert(pathSuffix(*workload, parts));
    return suffixes.size();
  };
  size_t files = countDistinct(SIZE_MAX), parts = 1;
  if (files == 1)
    return;
  while (countDistinct(parts) < files)
    ++parts;
  for (Workload *workload : namesakes) {
    std::string suffix = pathSuffix(*workload, parts);
    workload->name = workload->name == sys::path::filename(workload->path)
                         ? suffix
                         : workload->name + "/" + suffix;
  }
}

static void forNamesakes(ArrayRef<Workload *> workloads,
                         function_ref<void(ArrayRef<Workload *>)> rename) {
  StringMap<std::vector<Workload *>> byName;
  for (Workload *workload : workloads)
    byName[workload->name].push_back(workload);
  for (const auto &entry : byName)
    if (entry.second.size() > 1)
      rename(entry.second);
}

void slotbench::makeNamesUnique(ArrayRef<Workload *> workloads) {
  forNamesakes(
      to_vector(make_filter_range(
          workloads, [](Workload *each) { return !each->path.empty(); })),
      addDifferingFolders);
  forNamesakes(workloads, addDifferingProperties);
  for (Workload *workload : workloads) {
    replace(workload->name, '/', ':');
    // As the results file will hold it, so that a resumed run finds its rows.
    if (!json::isUTF8(workload->name))
      workload->name = json::fixUTF8(workload->name);
  }
}
