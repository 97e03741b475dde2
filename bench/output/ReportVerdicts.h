// The parts of the HTML report (the page) that say what changed: against one
// earlier run ("comparison"), and over many commits ("history").

#ifndef SLOTBENCH_OUTPUT_REPORTVERDICTS_H
#define SLOTBENCH_OUTPUT_REPORTVERDICTS_H

#include "bench/analysis/Ranking.h"
#include "bench/output/Report.h"
#include "bench/support/Json.h"

namespace slotbench {

/// Sets the page's "history" and "comparison", and adds their charts. If either
/// has a regression, that becomes the page's headline.
void addVerdicts(Json &page, const Ranking &ranking,
                 const ReportExtras &extras);

} // namespace slotbench

#endif // SLOTBENCH_OUTPUT_REPORTVERDICTS_H
