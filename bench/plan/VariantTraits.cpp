// Looks up the traits of a variant, that is, of a pass or tool to measure.

#include "bench/plan/VariantTraits.h"
#include "bench/plan/VariantSpec.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

ArrayRef<BuiltInVariant> slotbench::builtInVariants() {
  static constexpr BuiltInVariant table[] = {
#define SLOTBENCH_VARIANT(FUNCTION, NAME, SUMMARY, ...)                        \
  {NAME, SUMMARY, {__VA_ARGS__}},
#include "src/variants/Variants.def"
#define SLOTBENCH_HARNESS_VARIANT(FACTORY, NAME, SUMMARY, ...)                 \
  {NAME, SUMMARY, {__VA_ARGS__}},
#include "bench/plan/HarnessVariants.def"
  };
  return table;
}

/// The passes that work on slots, by a part of their names: `fir-mem2reg` and
/// `slot-promote{variant=fused-sroa}` count too. The first match decides.
static constexpr std::pair<StringLiteral, Work> kSlotPasses[] = {
    {"sroa", Work::Bytes},
    {"mem2reg", Work::Slots},
    {"slot-promote", Work::Slots}};

static Work workOfPasses(StringRef passes) {
  for (auto [name, work] : kSlotPasses)
    if (passes.contains(name))
      return work;
  return Work::Unknown;
}

/// Returns a tool's arguments, less any paths: a path might contain "mem2reg".
static std::string passOptionsOf(const VariantSpec &tool) {
  return join(
      make_filter_range(drop_begin(tool.command),
                        [](StringRef word) { return !word.contains('/'); }),
      " ");
}

VariantTraits slotbench::traitsOf(const VariantSpec &variant) {
  if (variant.kind == VariantSpec::Pipeline)
    return {.work = workOfPasses(variant.body)};
  if (variant.kind == VariantSpec::Tool)
    return {.work = workOfPasses(passOptionsOf(variant))};
  for (const BuiltInVariant &builtIn : builtInVariants())
    if (builtIn.name == variant.body)
      return builtIn.traits;
  return {}; // A variant that only another build has.
}

VariantTraits slotbench::traitsOf(StringRef spelling) {
  return traitsOf(
      expectedToOptional(splitVariant(spelling)).value_or(VariantSpec()));
}
