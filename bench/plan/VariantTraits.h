// The tables of built-in variants (passes to measure), and the facts, or
// traits, that other code needs about them. No code tests a variant's name.

#ifndef SLOTBENCH_PLAN_VARIANTTRAITS_H
#define SLOTBENCH_PLAN_VARIANTTRAITS_H

#include "bench/results/Results.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace slotbench {

struct VariantSpec;

struct VariantTraits {
  Work work = Work::Slots;
  /// The variant leaves the IR unchanged. Its cost is shown as a reference
  /// line, and is not ranked.
  bool isReference = false;
  /// The variant is not this project's work, and is measured for comparison. It
  /// reports no statistics, and `check` leaves it out by default.
  bool isPeer = false;
  /// Speed-ups are given over this variant, if a run has it.
  bool isBaseline = false;
  /// The variant makes its own copy or translation of the input to work on.
  bool copiesInput = false;
  /// The variant's cost is linear in the input's size. Others are assumed to be
  /// quadratic when the length of a run is estimated.
  bool isLinear = false;
};

struct BuiltInVariant {
  llvm::StringRef name;
  llvm::StringRef summary;
  VariantTraits traits;
};

/// The variants that src/ defines, then those of HarnessVariants.def.
llvm::ArrayRef<BuiltInVariant> builtInVariants();

/// For a pipeline or a tool, `work` is guessed from the names of its passes.
VariantTraits traitsOf(const VariantSpec &variant);

/// Takes the text that names a variant in results. Its paths need not exist.
VariantTraits traitsOf(llvm::StringRef spelling);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_VARIANTTRAITS_H
