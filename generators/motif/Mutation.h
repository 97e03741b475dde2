// Draws, mutates and shrinks the codes of motifs, and passes a code to the
// generator `motif` as its settings. A motif is a small pattern of IR that
// `slotbench search` repeats, and its code is a list of decimal numbers (see
// Motif.h).

#ifndef SLOTBENCH_GENERATORS_MOTIF_MUTATION_H
#define SLOTBENCH_GENERATORS_MOTIF_MUTATION_H

#include "generators/motif/Motif.h"

namespace slotbench::gen {

/// Chooses the motifs that a search tries. Half are drawn afresh. The others
/// are mutants of the motif that holds the record for some cost, which leads
/// the search to rare paths (Lemieux et al., "PerfFuzz", ISSTA 2018).
class MotifPool {
public:
  explicit MotifPool(uint64_t seed) : random(seed) {}

  MotifCode next();
  /// Keeps `code` if `cost` is the highest so far of the costs called `name`.
  void offer(const MotifCode &code, const std::string &name, double cost);

private:
  Random random;
  std::map<std::string, std::pair<double, MotifCode>> records;
};

/// Drops each part of `code`, and simplifies each choice, if `isKept` accepts
/// the motif that results.
MotifCode shrinkMotif(MotifCode code,
                      llvm::function_ref<bool(const MotifCode &)> isKept);

/// The `--set` parameters of `motif`: one for each number of a code.
std::vector<Parameter> motifParameters();
Settings settingsOf(const MotifCode &code);
/// Returns the code that the settings of `program` give, or a random code if
/// they give none.
MotifCode motifCodeOf(Program &program);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_MOTIF_MUTATION_H
