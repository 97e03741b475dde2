// Columns of text, lined up for a terminal or written as Markdown.

#ifndef SLOTBENCH_OUTPUT_TABLE_H
#define SLOTBENCH_OUTPUT_TABLE_H

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/raw_ostream.h"

#include <string>
#include <vector>

namespace slotbench {

/// Cells may hold any text. A column that is empty in every row is left out.
class Table {
public:
  enum Alignment : uint8_t { Left, Right };
  /// Where a column names measured passes or tools. HTML adds their plot marks.
  enum VariantNames : uint8_t { Nowhere, InCells, InHeading };
  struct Column {
    std::string heading;
    Alignment alignment = Left;
    VariantNames variantNames = Nowhere;
  };
  struct Row {
    std::vector<std::string> cells; ///< One for each column.
    /// On a terminal, this follows the last cell that is not empty.
    std::string remark;
  };

  explicit Table(std::vector<Column> columns) : columns(std::move(columns)) {}

  void add(std::vector<std::string> cells, llvm::StringRef remark = "");
  void printText(llvm::raw_ostream &out, unsigned indent = 0) const;
  void printMarkdown(llvm::raw_ostream &out) const;

  const std::vector<Column> &getColumns() const { return columns; }
  const std::vector<Row> &getRows() const { return rows; }
  std::vector<size_t> usedColumns() const;

private:
  Row headings() const;

  std::vector<Column> columns;
  std::vector<Row> rows;
};

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_TABLE_H
