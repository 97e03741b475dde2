// Looking thresholds up, and their forms in JSON and on the command line.

#include "bench/results/Thresholds.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

#include <nlohmann/json.hpp>

#include <cmath>

using namespace llvm;
using namespace slotbench;

/// Returns the name of each threshold of `set`, and a pointer to its value.
template <typename Set>
static auto fieldsOf(Set &set) {
  std::vector<std::pair<std::string, decltype(&set.exponent)>> fields;
  for (const MetricInfo &info : kMetrics)
    if (info.isJudged())
      fields.emplace_back(info.name, &set.percent[info.metric]);
  fields.emplace_back("exponent", &set.exponent);
  return fields;
}

double Thresholds::Set::fractionOf(Metric metric) const {
  return percent[metric].value_or(infoOf(metric).defaultThresholdPercent) / 100;
}

void Thresholds::Set::setAllCosts(double value) {
  for (const MetricInfo &info : kMetrics)
    if (info.isCost())
      percent[info.metric] = value;
}

void Thresholds::Set::overrideWith(const Set &other) {
  for (const MetricInfo &info : kMetrics)
    if (other.percent[info.metric])
      percent[info.metric] = other.percent[info.metric];
  if (other.exponent)
    exponent = other.exponent;
}

Thresholds::Set Thresholds::of(StringRef workload, StringRef family) const {
  Set set = general;
  for (std::string_view name : {family, workload})
    if (auto found = byWorkload.find(name); found != byWorkload.end())
      set.overrideWith(found->second);
  return set;
}

void Thresholds::overrideWith(const Thresholds &other) {
  general.overrideWith(other.general);
  for (const auto &[workload, set] : other.byWorkload)
    byWorkload[workload].overrideWith(set);
}

void Thresholds::overrideEverywhere(const Set &set) {
  general.overrideWith(set);
  for (Set &own : make_second_range(byWorkload))
    own.overrideWith(set);
}

Error slotbench::parseThreshold(StringRef text, Thresholds::Set &set) {
  auto [name, number] =
      text.contains('=') ? text.split('=') : std::pair(StringRef(), text);
  if (name != "exponent")
    number.consume_back("%");
  double value = 0;
  if (number.getAsDouble(value) || !std::isfinite(value))
    return fail("'{0}' is not a number, such as 5 or 2.5", number);
  if (value < 0)
    return fail("a threshold cannot be negative");
  if (name.empty()) {
    set.setAllCosts(value);
    return Error::success();
  }
  std::vector<std::string> names;
  for (auto &[known, field] : fieldsOf(set)) {
    if (known == name) {
      *field = value;
      return Error::success();
    }
    names.push_back(known);
  }
  return unknownName("threshold", name, names);
}

std::vector<std::string>
slotbench::spellThresholds(const Thresholds::Set &set) {
  std::vector<std::string> values;
  auto spell = [&](const Twine &prefix, double value) {
    values.push_back(formatv("{0}{1}", prefix.str(), format("%.15g", value)));
  };
  // If every cost has a threshold, one bare percentage can set them all.
  Thresholds::Set spelt;
  if (all_of(kMetrics, [&](const MetricInfo &info) {
        return !info.isCost() || set.percent[info.metric];
      })) {
    double usual = set.percent[Metric::Time].value_or(0);
    spelt.setAllCosts(usual);
    spell("", usual);
  }
  for (auto [wanted, given] : zip_equal(fieldsOf(set), fieldsOf(spelt)))
    if (const auto &[name, field] = wanted; *field && *field != *given.second)
      spell(name + "=", **field);
  return values;
}

/// Reads a set from `object`, which may also have the keys in `known`.
static Thresholds::Set readSet(const JsonObject &object,
                               std::vector<std::string> known) {
  Thresholds::Set set;
  for (auto &[name, field] : fieldsOf(set)) {
    known.push_back(name);
    *field = object.number(name);
    if (field->value_or(0) < 0)
      object.reject(name, "a threshold cannot be negative");
  }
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
  for (const auto &[name, field] : fieldsOf(set))
    if (*field)
      json[name] = **field;
  return json;
}

Json slotbench::toJson(const Thresholds &thresholds) {
  Json json = setToJson(thresholds.general);
  for (const auto &[workload, set] : thresholds.byWorkload)
    json["workloads"][workload] = setToJson(set);
  return json;
}
