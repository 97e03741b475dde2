// The tables of built-in variants, and what the harness needs to know about a
// variant. Code asks for a trait, and never tests a variant's name.

#ifndef SLOTBENCH_PLAN_VARIANTTRAITS_H
#define SLOTBENCH_PLAN_VARIANTTRAITS_H

#include "bench/results/Results.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace slotbench {

struct VariantSpec;

struct VariantTraits {
  Work work = Work::Slots;
  /// It changes nothing. Its cost is a reference line, and has no rank.
  bool isReference = false;
  /// It is not a promoter of this project's, and is measured for comparison.
  /// It reports no statistics, and `check` leaves it out by default.
  bool isPeer = false;
  /// Speed-ups are given over this variant, if a run has it.
  bool isBaseline = false;
  /// It works on a copy or a translation of its input, made by itself.
  bool copiesInput = false;
  /// Its cost is linear in the size. Others are assumed to be quadratic when
  /// the length of a run is estimated.
  bool isLinear = false;
};

struct BuiltInVariant {
  llvm::StringRef name;
  llvm::StringRef summary;
  VariantTraits traits;
};

/// The library's variants, then those of HarnessVariants.def.
llvm::ArrayRef<BuiltInVariant> builtInVariants();

/// A pipeline or a tool has the work of the passes that it names.
VariantTraits traitsOf(const VariantSpec &variant);

/// The same for a spelling from a results file, whose paths need not exist.
VariantTraits traitsOf(llvm::StringRef spelling);

} // namespace slotbench

#endif // SLOTBENCH_PLAN_VARIANTTRAITS_H
