// The export formats. Each is written a cell at a time.

#include "bench/output/Export.h"
#include "bench/analysis/Breakdown.h"
#include "bench/support/Format.h"
#include "bench/support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

/// With no locale, and with no fraction where there is none.
static Json toNumber(double value) {
  return value == std::floor(value) && value < 0x1p53 ? Json(uint64_t(value))
                                                      : Json(value);
}

/// A spreadsheet runs a field that starts like a formula, even in quotes. The
/// apostrophe is its own mark for text. Some split at semicolons too.
static std::string csvText(StringRef text) {
  std::string plain = plainText(text);
  if (StringRef(plain).ltrim().find_first_of("=+-@") == 0)
    plain.insert(0, "'");
  if (plain.find_first_of(",;\"") == std::string::npos)
    return plain;
  return '"' + join(split(plain, '"'), "\"\"") + '"';
}

static std::string csvNumber(std::optional<double> value) {
  return value ? dumpJson(toNumber(*value)) : "";
}

/// The fields "name,workload,variant,slots".
static std::string csvKey(const CellKey &cell) {
  return formatv("{0},{1},{2},{3}", csvText(cell.name()),
                 csvText(cell.workload), csvText(cell.variant), cell.slots);
}

void slotbench::printCsv(raw_ostream &out, ArrayRef<CellSummary> cells) {
  out << "name,workload,variant,slots,status,samples";
  for (const MetricInfo &info : kMetrics) {
    out << ',' << info.key;
    if (info.kind == MetricKind::Noisy)
      out << formatv(",{0}_low,{0}_high", info.key);
  }
  out << ",time_unit,method,input_hash,message,failed_pass\n";

  for (const CellSummary &cell : cells) {
    out << formatv("{0},{1},{2}", csvKey(cell.cell), nameOf(cell.status),
                   cell.samples.size());
    for (const MetricInfo &info : kMetrics) {
      const std::optional<Spread> &spread = cell.values[info.metric];
      auto print = [&](double Spread::*figure) {
        out << ',' << (spread ? csvNumber((*spread).*figure) : "");
      };
      print(&Spread::median);
      if (info.kind == MetricKind::Noisy) {
        print(&Spread::low);
        print(&Spread::high);
      }
    }
    out << formatv(",ns,{0},{1},{2},{3}\n", nameOf(cell.sample->method),
                   csvText(cell.sample->inputHash),
                   csvText(cell.sample->message),
                   csvText(cell.sample->failedPass));
  }
}

void slotbench::printPassesCsv(raw_ostream &out, ArrayRef<CellSummary> cells) {
  out << "name,workload,variant,slots,pass,real_time,instructions\n";
  for (const CellSummary &cell : cells) {
    PassCurves passes(cell);
    for (const CellSummary &pass : passes.cells)
      out << formatv("{0},{1},{2},{3}\n", csvKey(cell.cell),
                     csvText(pass.cell.variant),
                     csvNumber(pass.median(Metric::Time)),
                     csvNumber(pass.median(Metric::Instructions)));
  }
}

void slotbench::printFunctionsCsv(raw_ostream &out,
                                  ArrayRef<CellSummary> cells) {
  out << "name,workload,variant,slots,of,function,ops,real_time,instructions\n";
  for (const CellSummary &cell : cells) {
    for (const auto &[name, ops, time] : irFunctionsOf(cell))
      out << formatv("{0},input,{1},{2},{3},\n", csvKey(cell.cell),
                     csvText(name), ops, csvNumber(time));
    for (const auto &[name, instructions] : hotFunctionsOf(cell))
      out << formatv("{0},compiler,{1},,,{2}\n", csvKey(cell.cell),
                     csvText(name), instructions);
  }
}

/// Calls `print` for each cell, and for each pass of a cell that has several.
/// A pass's name is the cell's, then "/" and its own.
static void forEachSeries(
    ArrayRef<CellSummary> cells,
    function_ref<void(const std::string &, const CellSummary &)> print) {
  for (const CellSummary &cell : cells) {
    print(cell.cell.name(), cell);
    PassCurves passes(cell);
    if (passes.cells.size() > 1)
      for (const CellSummary &pass : passes.cells)
        print(cell.cell.name() + "/" + pass.cell.variant, pass);
  }
}

/// Trackers alert on all that they get, so they get only what we judge.
static auto judgedMetrics(const CellSummary &cell) {
  return make_filter_range(kMetrics, [&cell](const MetricInfo &info) {
    return info.isJudged() && cell.values[info.metric];
  });
}

/// A measure is named by its slug, which has no underscore.
static std::string bencherMeasure(const MetricInfo &info) {
  return info.metric == Metric::Time ? "latency"
                                     : join(split(info.name, '_'), "-");
}

void slotbench::printBencher(raw_ostream &out, ArrayRef<CellSummary> cells) {
  ListSeparator comma(",");
  out << "{";
  forEachSeries(cells, [&](const std::string &name, const CellSummary &cell) {
    Json measures;
    for (const MetricInfo &info : judgedMetrics(cell)) {
      const Spread &spread = *cell.values[info.metric];
      Json &measure = measures[bencherMeasure(info)];
      measure["value"] = spread.median;
      if (spread.low < spread.high) {
        measure["lower_value"] = spread.low;
        measure["upper_value"] = spread.high;
      }
    }
    if (!measures.empty())
      out << comma << "\n" << dumpJson(name) << ": " << dumpJson(measures);
  });
  out << "\n}\n";
}

static StringRef unitOf(const MetricInfo &info) {
  if (info.unit == Unit::Nanoseconds)
    return "ns";
  return info.unit == Unit::Bytes ? "bytes" : info.name;
}

void slotbench::printGithubActionBenchmark(raw_ostream &out,
                                           ArrayRef<CellSummary> cells) {
  ListSeparator comma(",");
  out << "[";
  Json entry = Json::object();
  forEachSeries(cells, [&](const std::string &name, const CellSummary &cell) {
    for (const MetricInfo &info : judgedMetrics(cell)) {
      const Spread &spread = *cell.values[info.metric];
      entry.clear(); // Keeps its storage.
      // The action tells series apart by name alone.
      entry["name"] =
          name + (info.metric == Metric::Time ? "" : " " + info.name.str());
      entry["unit"] = unitOf(info).str();
      entry["value"] = toNumber(spread.median);
      if (spread.low < spread.high)
        entry["range"] =
            formatv("± {0:F1}", (spread.high - spread.low) / 2).str();
      if (info.kind == MetricKind::Noisy)
        entry["extra"] = "median of " + formatPlural(spread.count, "sample");
      out << comma << "\n" << dumpJson(entry);
    }
  });
  out << "\n]\n";
}
