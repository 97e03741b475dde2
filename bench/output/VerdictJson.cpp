// Prints the result of a regression check as JSON, one line per judged metric.

#include "bench/output/VerdictOutput.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

static Json toJson(const FunctionGrowth &function) {
  Json json = {{"name", function.name},
               {"base", function.before},
               {"new", function.after}};
  if (function.exponent)
    json["exponent"] = *function.exponent;
  if (!function.callPath.empty())
    json["call_path"] = function.callPath;
  return json;
}

static void fillFinding(Json &json, const Finding &finding) {
  json["verdict"] = nameOf(finding.kind).str();
  json["name"] = finding.subject;
  json["metric"] = finding.topic();
  if (finding.before)
    json["base"] = *finding.before;
  if (finding.after)
    json["new"] = *finding.after;
  if (finding.change) {
    json["change"] = finding.change->value;
    json["change_low"] = finding.change->low;
    json["change_high"] = finding.change->high;
  }
  if (finding.threshold)
    json["threshold"] = *finding.threshold;
  if (!finding.detail.empty())
    json["detail"] = finding.detail;
  if (!finding.command.empty())
    json["reproduce"] = finding.command;
  if (!finding.pass.empty())
    json["pass"] = finding.pass;
  if (!finding.growth.empty())
    json["growth"] = finding.growth;
  if (finding.takesOverAt)
    json["takes_over_at"] = *finding.takesOverAt;
  for (const FunctionGrowth &function : finding.functions)
    json["functions"].push_back(toJson(function));
  if (finding.group)
    json["group"] = *finding.group;
}

void slotbench::printVerdictJson(raw_ostream &out, const Verdict &verdict) {
  Json head = {{"verdict", nameOf(verdict.overall()).str()},
               {"title", verdict.title},
               {"notes", verdict.notes}};
  for (FindingKind kind : kFindingKinds)
    head["counts"][nameOf(kind).str()] = verdict.count(kind);
  for (const FindingGroup &group : verdict.groups) {
    Json &json = head["groups"].emplace_back(group.facts);
    json["heading"] = group.heading;
    json["command"] = group.steps.empty() ? "" : group.steps.back().command;
    for (const auto &[label, command] : group.steps)
      json["steps"].push_back({{"label", label}, {"command", command}});
  }
  out << "{\n";
  for (const auto &[key, value] : head.items())
    out << dumpJson(key) << ": " << dumpJson(value) << ",\n";

  out << "\"findings\": [";
  ListSeparator comma(",");
  Json json = Json::object();
  for (const Finding &finding : verdict.findings) {
    json.clear(); // Reusing one object saves allocations.
    fillFinding(json, finding);
    out << comma << "\n" << dumpJson(json);
  }
  out << "\n]\n}\n";
}
