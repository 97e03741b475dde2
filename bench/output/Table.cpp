// Prints a table as aligned text or as Markdown.

#include "bench/output/Table.h"
#include "bench/support/Text.h"

#include "llvm/Support/Unicode.h"

using namespace llvm;
using namespace slotbench;

/// A column grows no wider than this. Longer text shifts only its own row.
static constexpr size_t kMaxColumnWidth = 60;

static size_t widthOf(StringRef text) {
  int width = sys::unicode::columnWidthUTF8(text);
  return width < 0 ? text.size() : width;
}

void Table::add(std::vector<std::string> cells, StringRef remark) {
  cells.resize(columns.size());
  for (std::string &cell : cells)
    cell = plainText(cell);
  rows.push_back({std::move(cells), plainText(remark)});
}

Table::Row Table::headings() const {
  Row row;
  for (const Column &column : columns)
    row.cells.push_back(column.heading);
  return row;
}

std::vector<size_t> Table::usedColumns() const {
  std::vector<size_t> used;
  for (size_t column = 0; column < columns.size(); ++column)
    if (any_of(rows,
               [&](const Row &row) { return !row.cells[column].empty(); }))
      used.push_back(column);
  return used;
}

void Table::printText(raw_ostream &out, unsigned indent) const {
  Row head = headings();
  auto allRows = concat<const Row>(ArrayRef(head), rows);
  std::vector<size_t> used = usedColumns();
  std::vector<size_t> widths(columns.size());
  for (const Row &row : allRows)
    for (size_t column : used)
      widths[column] = std::clamp(widthOf(row.cells[column]), widths[column],
                                  kMaxColumnWidth);

  for (const Row &row : allRows) {
    std::string line;
    size_t filled = 0;
    for (size_t column : used) {
      const std::string &text = row.cells[column];
      std::string padding(
          widths[column] - std::min(widths[column], widthOf(text)), ' ');
      line +=
          columns[column].alignment == Left ? text + padding : padding + text;
      if (!text.empty())
        filled = line.size();
      line += "  ";
    }
    line = line.substr(0, filled) + "  " + row.remark;
    out.indent(indent) << StringRef(line).rtrim() << "\n";
  }
}

void Table::printMarkdown(raw_ostream &out) const {
  std::vector<size_t> used = usedColumns();
  bool hasRemarks =
      any_of(rows, [](const Row &row) { return !row.remark.empty(); });
  auto print = [&](const Row &row) {
    for (size_t column : used)
      out << "| " << markdownText(row.cells[column]) << " ";
    if (hasRemarks)
      out << "| " << markdownText(row.remark) << " ";
    out << "|\n";
  };
  print(headings());
  for (size_t column : used)
    out << (columns[column].alignment == Left ? "|---" : "|--:");
  out << (hasRemarks ? "|---|\n" : "|\n");
  for_each(rows, print);
}
