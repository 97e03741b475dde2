// The output of `slotbench scale`: how each pass's cost grows with input size.

#ifndef SLOTBENCH_SCALE_SCALEOUTPUT_H
#define SLOTBENCH_SCALE_SCALEOUTPUT_H

#include "bench/output/VerdictOutput.h"
#include "bench/scale/Scale.h"

namespace slotbench {

void printScaleText(llvm::raw_ostream &out, const Verdict &verdict);
void printScaleMarkdown(llvm::raw_ostream &out, const Verdict &verdict);

inline constexpr VerdictFormat kScaleFormats[] = {
    {"text", "verdict.txt", printScaleText},
    {"markdown", "verdict.md", printScaleMarkdown},
    {"json", "verdict.json", printVerdictJson},
    {"junit", "verdict.xml", printVerdictJUnit},
};

/// The instructions of each pass at each size, as JSON.
void printCurves(llvm::raw_ostream &out, llvm::ArrayRef<ScaleResult> results);

} // namespace slotbench

#endif // SLOTBENCH_SCALE_SCALEOUTPUT_H
