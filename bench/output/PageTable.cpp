// Turns a table into JSON for the templates of the HTML report.

#include "bench/output/PageTable.h"

#include <nlohmann/json.hpp>

using namespace llvm;
using namespace slotbench;

/// Longer tables are cut, so that the page stays quick to open.
static constexpr size_t kMaxRows = 3000;
/// On a phone, a heading and a value with more characters than this together
/// get a whole line instead of half of one.
static constexpr size_t kMaxHalfLine = 24;

static Json columnData(const Table &table, size_t index) {
  static constexpr const char *kVariantIn[] = {"", "cells", "heading"};
  const Table::Column &column = table.getColumns()[index];
  std::string style = column.variantNames == Table::InCells ? "name" : "text";
  if (column.alignment == Table::Right)
    style = "number";
  if (any_of(table.getRows(), [&](const Table::Row &row) {
        return column.heading.size() + row.cells[index].size() > kMaxHalfLine;
      }))
    style += " long";
  return {{"heading", column.heading},
          {"class", style},
          {"variant_in", kVariantIn[column.variantNames]}};
}

Json slotbench::pageTable(const Table &table, ArrayRef<std::string> plots) {
  ArrayRef<Table::Row> rows = ArrayRef(table.getRows()).take_front(kMaxRows);
  std::vector<size_t> used = table.usedColumns();
  bool hasRemarks =
      any_of(rows, [](const Table::Row &row) { return !row.remark.empty(); });
  Json json = {{"columns", Json::array()},
               {"rows", Json::array()},
               {"omitted", table.getRows().size() - rows.size()}};
  for (size_t column : used)
    json["columns"].push_back(columnData(table, column));
  if (hasRemarks)
    json["columns"].push_back(
        {{"heading", "remarks"}, {"class", "remark"}, {"variant_in", ""}});
  for (auto [index, row] : enumerate(rows)) {
    Json cells = Json::array();
    for (size_t column : used)
      cells.push_back(row.cells[column]);
    if (hasRemarks)
      cells.push_back(row.remark);
    json["rows"].push_back({{"cells", std::move(cells)},
                            {"plot", plots.empty() ? "" : plots[index]}});
  }
  return json;
}
