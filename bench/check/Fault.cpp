// Finds faults in the answers of the oracle, the process that compares outputs
// with their inputs, and shrinks each fault by trying smaller programs.

#include "bench/check/Fault.h"
#include "bench/plan/Recipe.h"
#include "bench/support/Format.h"
#include "bench/support/Shell.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

/// Says how `own` is worse than the output of the pass or tool `rival`, or
/// returns "" if it is not. Block arguments are compared only if both left
/// equally many slots, since each promoted slot may need some.
static std::string describeShortfall(const OracleAnswer &own,
                                     const OracleAnswer &rivals,
                                     StringRef rival) {
  if (own.status != Status::Ok || rivals.status != Status::Ok)
    return "";
  if (own.slotsLeft > rivals.slotsLeft)
    return formatv("leaves {0}, and {1} leaves {2}",
                   formatPlural(own.slotsLeft, "slot"), rival,
                   rivals.slotsLeft);
  if (own.slotsLeft == rivals.slotsLeft &&
      own.blockArguments > rivals.blockArguments)
    return formatv("leaves {0}, and {1} leaves {2}",
                   formatPlural(own.blockArguments, "block argument"), rival,
                   rivals.blockArguments);
  return "";
}

std::vector<Fault> slotbench::findFaults(const TestProgram &program,
                                         const OracleResult &result,
                                         ArrayRef<VariantSpec> variants,
                                         bool hasRival) {
  std::vector<Fault> faults;
  for (auto [variant, answer] :
       zip_first(variants.drop_back(hasRival), result.answers)) {
    if (answer.status != Status::Ok && answer.status != Status::Unsupported)
      faults.push_back(
          {program, variant, nameOf(answer.status), answer.message});
    if (!hasRival)
      continue;
    std::string shortfall =
        describeShortfall(answer, result.answers.back(), variants.back().label);
    if (!shortfall.empty())
      faults.push_back(
          {program, variant, kWorseOutput, shortfall, variants.back()});
  }
  return faults;
}

/// Replaces `fault` with the first fault of its kind at `sizes`, if any.
static Expected<bool> recursAt(ArrayRef<uint64_t> sizes, Fault &fault,
                               const Plan &plan) {
  std::vector<TestProgram> programs;
  for (uint64_t size : sizes)
    programs.push_back({fault.program.workload, size});
  std::vector<VariantSpec> variants = {fault.variant};
  if (fault.rival)
    variants.push_back(*fault.rival);
  auto results = judge(programs, variants, plan);
  if (!results)
    return results.takeError();
  for (auto [program, result] : zip_equal(programs, *results))
    for (Fault &found :
         findFaults(program, result, variants, fault.rival.has_value()))
      if (found.kind == fault.kind) {
        fault = std::move(found);
        return true;
      }
  return false;
}

Expected<Fault> slotbench::shrink(Fault fault, const Plan &plan) {
  constexpr uint64_t allTriedUpTo = 64;
  // One process tries several sizes, except after a timeout, where each size
  // that fails would cost the whole time limit.
  uint64_t step = fault.kind == nameOf(Status::Timeout) ? 1 : 8;
  uint64_t passesUpTo = 0;
  while (passesUpTo + 1 < fault.program.size) {
    uint64_t first = passesUpTo < allTriedUpTo
                         ? passesUpTo + 1
                         : (passesUpTo + fault.program.size) / 2;
    uint64_t last = passesUpTo < allTriedUpTo
                        ? std::min(passesUpTo + step, fault.program.size - 1)
                        : first;
    Expected<bool> recurs =
        recursAt(to_vector(seq_inclusive(first, last)), fault, plan);
    if (!recurs)
      return recurs.takeError();
    if (!*recurs)
      passesUpTo = last;
    else if (passesUpTo < allTriedUpTo)
      break;
  }
  return fault;
}

std::string slotbench::reproduce(const Fault &fault, const Plan &plan) {
  std::vector<std::string> words = {"slotbench", "check", "--variant",
                                    fault.variant.spelling};
  if (fault.rival)
    append_values(words, "--no-worse-than", fault.rival->spelling);
  append_range(
      words, workloadArguments(recipeOf(fault.program.workload, fault.variant),
                               fault.program.size));
  append_range(words, sharedArguments(plan));
  return shellCommand(words);
}
