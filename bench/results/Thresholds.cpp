// Looking thresholds up, and their form in JSON.

#include "bench/results/Thresholds.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

static void overrideSet(Thresholds::Set &set, const Thresholds::Set &other) {
  for (const MetricInfo &info : kMetrics)
    if (other.percent[info.metric])
      set.percent[info.metric] = other.percent[info.metric];
  if (other.exponent)
    set.exponent = other.exponent;
}

Thresholds::Set Thresholds::of(StringRef workload, StringRef family) const {
  Set set = general;
  for (std::string_view name : {family, workload})
    if (auto found = byWorkload.find(name); found != byWorkload.end())
      overrideSet(set, found->second);
  return set;
}

void Thresholds::overrideWith(const Thresholds &other) {
  overrideSet(general, other.general);
  for (const auto &[workload, set] : other.byWorkload)
    overrideSet(byWorkload[workload], set);
}

void Thresholds::setForAllCosts(double percent) {
  Set costs;
  for (const MetricInfo &info : kMetrics)
    if (info.isCost())
      costs.percent[info.metric] = percent;
  overrideSet(general, costs);
  for (Set &set : make_second_range(byWorkload))
    overrideSet(set, costs);
}

/// Reads a set from `object`, which may also have the keys in `known`.
static Thresholds::Set readSet(const JsonObject &object,
                               std::vector<std::string> known) {
  auto read = [&](StringRef key) {
    known.push_back(key.str());
    std::optional<double> value = object.number(key);
    if (value && *value < 0)
      object.reject(key, "a threshold cannot be negative");
    return value;
  };
  Thresholds::Set set;
  for (const MetricInfo &info : kMetrics)
    if (info.isJudged())
      set.percent[info.metric] = read(info.name);
  set.exponent = read("exponent");
  object.allowOnly(known);
  return set;
}

Thresholds::Set slotbench::readThresholdSet(const JsonObject &object) {
  return readSet(object, {});
}

Thresholds slotbench::readThresholds(const JsonObject &object) {
  Thresholds thresholds{readSet(object, {"workloads"})};
  if (std::optional<JsonObject> workloads = object.object("workloads"))
    for (const std::string &name : workloads->keys())
      if (std::optional<JsonObject> set = workloads->object(name))
        thresholds.byWorkload[name] = readThresholdSet(*set);
  return thresholds;
}

static Json setToJson(const Thresholds::Set &set) {
  Json json = Json::object();
  for (const MetricInfo &info : kMetrics)
    if (std::optional<double> percent = set.percent[info.metric])
      json[info.name.str()] = *percent;
  if (set.exponent)
    json["exponent"] = *set.exponent;
  return json;
}

Json slotbench::toJson(const Thresholds &thresholds) {
  Json json = setToJson(thresholds.general);
  for (const auto &[workload, set] : thresholds.byWorkload)
    json["workloads"][workload] = setToJson(set);
  return json;
}
