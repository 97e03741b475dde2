// Prints the table of checked programs, and the faults found in them.

#include "bench/check/CheckOutput.h"
#include "bench/output/Table.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxMessageBytes = 400;

static std::string remarkOn(const SetReport &report) {
  std::vector<std::string> remarks;
  if (!report.whyNotRun.empty())
    remarks.push_back("not run: " + report.whyNotRun);
  for (const auto &[label, why] : report.unsupported)
    remarks.push_back(label + " is unsupported: " + why);
  return briefText(join(remarks, "; "), kMaxMessageBytes);
}

static void printTable(raw_ostream &out, ArrayRef<SetReport> reports) {
  Table table({{"workload"},
               {"programs", Table::Right},
               {"outputs", Table::Right},
               {"result"},
               {"checks"}});
  for (const SetReport &report : reports) {
    const char *result = report.faults.empty() ? "ok" : "FAILED";
    const char *checks = report.isOnlyVerified ? "verified only"
                         : report.whyNotRun.empty()
                             ? "verified and run"
                             : "verified and interpreted";
    bool isChecked = report.outputsChecked != 0;
    table.add({report.name, formatCount(report.programs),
               formatCount(report.outputsChecked), isChecked ? result : "-",
               isChecked ? checks : "none"},
              remarkOn(report));
  }
  table.printText(out);
}

static void printFaults(raw_ostream &out, const SetReport &report,
                        const Plan &plan) {
  for (const auto &[fault, count] : report.faults) {
    out << '\n'
        << fault.kind << ": " << plainText(fault.variant.label) << " on "
        << plainText(report.name);
    if (report.programs > 1)
      out << ", in " << formatCount(count) << " of "
          << formatPlural(report.programs, "program");
    out << "\n  " << briefText(fault.message, kMaxMessageBytes) << "\n  "
        << plainText(reproduce(fault, plan)) << '\n';
  }
}

void slotbench::printReports(raw_ostream &out, ArrayRef<SetReport> reports,
                             const Plan &plan) {
  printTable(out, reports);
  uint64_t programs = 0, outputs = 0, failures = 0;
  for (const SetReport &report : reports) {
    printFaults(out, report, plan);
    programs += report.programs;
    outputs += report.outputsChecked;
    for (const FaultCount &tally : report.faults)
      failures += tally.count;
  }
  out << '\n'
      << formatPlural(outputs, "output") << " of "
      << formatPlural(programs, "program")
      << " checked: " << (failures ? formatCount(failures) : "none")
      << " failed.\n";
}
