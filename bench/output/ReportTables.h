// The tables of the report, with every figure already formatted. Each is
//
//   {"columns": [[HEADING, KIND]...], "rows": [[TEXT...]...], "omitted": N}
//
// where KIND is "text", "number", "remark", "name" (each cell names a variant)
// or "figures" (the heading does).

#ifndef SLOTBENCH_OUTPUT_REPORTTABLES_H
#define SLOTBENCH_OUTPUT_REPORTTABLES_H

#include "bench/analysis/Ranking.h"
#include "bench/analysis/Verdict.h"
#include "bench/support/Json.h"

namespace slotbench {

Json rankingTable(const Ranking &ranking);
/// The cells that failed or were skipped, and why.
Json failureTable(const Ranking &ranking);
Json crossoverTable(const Ranking &ranking);
/// Slots left and block arguments, with a column for each variant.
Json qualityTable(const Ranking &ranking);
/// Each curve's exponent with its interval, with a column for each variant.
Json exponentTable(llvm::ArrayRef<CellSummary> cells, const Ranking &ranking);
Json cellTable(const Ranking &ranking);
Json findingTable(llvm::ArrayRef<const Finding *> findings);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_REPORTTABLES_H
