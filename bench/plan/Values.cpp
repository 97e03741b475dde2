// Reads the values that both suite files and the command line give.

#include "bench/plan/Probes.h"
#include "bench/plan/Suite.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

#include <cmath>
#include <unistd.h>

using namespace llvm;
using namespace slotbench;

std::vector<std::string> slotbench::metricNames() {
  std::vector<std::string> names;
  for (const Probe &probe : kProbes)
    names.push_back(probe.name.str());
  return names;
}

Expected<std::vector<std::string>>
slotbench::orderMetrics(ArrayRef<std::string> metrics) {
  std::vector<std::string> ordered = metricNames();
  for (const std::string &metric : metrics)
    if (!findProbe(metric))
      return unknownName("metric", metric, ordered);
  erase_if(ordered,
           [&](StringRef name) { return !is_contained(metrics, name); });
  return ordered;
}

uint64_t slotbench::defaultMemoryLimit() {
  return uint64_t(sysconf(_SC_PHYS_PAGES)) * getpagesize() / 4 * 3;
}

Expected<uint64_t> slotbench::parseByteSize(StringRef text) {
  StringRef number =
      text.trim().take_while([](char c) { return isDigit(c) || c == '.'; });
  std::string unit = text.trim().drop_front(number.size()).ltrim().lower();
  double bytes = 0;
  if (!number.getAsDouble(bytes))
    for (std::string prefix : {"", "k", "m", "g", "t"}) {
      if (is_contained({prefix, prefix + "b", prefix + "ib"}, unit) &&
          bytes >= (1 << 20) && bytes < std::ldexp(1, 60))
        return uint64_t(bytes);
      bytes *= 1024;
    }
  return fail("'{0}' is no memory limit; write a size of at least 1M, such as "
              "512M or 1.5G",
              text);
}

Expected<std::vector<VariantSpec>>
slotbench::parseVariants(ArrayRef<std::string> spellings, StringRef folder) {
  std::vector<VariantSpec> variants;
  StringMap<std::string> spellingOfLabel;
  for (const std::string &spelling : spellings) {
    Expected<VariantSpec> variant = parseVariant(spelling, folder);
    if (!variant)
      return variant.takeError();
    auto [known, isNew] =
        spellingOfLabel.try_emplace(variant->label, variant->spelling);
    if (known->second != variant->spelling)
      return fail("the variants '{0}' and '{1}' share a label; give each its "
                  "own, as in LABEL=...",
                  known->second, variant->spelling);
    if (isNew)
      variants.push_back(std::move(*variant));
  }
  return variants;
}

Expected<Workload> slotbench::familyWorkload(StringRef family) {
  Expected<const Family &> found = findFamily(family);
  if (!found)
    return found.takeError();
  return Workload{.name = family.str(),
                  .family = family.str(),
                  .setup = found->setupPipeline.str()};
}

Expected<std::vector<Workload>> slotbench::fileWorkloads(StringRef path) {
  Expected<std::vector<std::string>> files = findInputFiles(path);
  if (!files)
    return files.takeError();
  std::vector<Workload> workloads;
  for (const std::string &file : *files)
    workloads.push_back(
        {.name = sys::path::filename(file).str(), .path = file});
  return workloads;
}
