// Each motif is first measured at small sizes. One that is steep there loses
// its parts one by one, and counts only if it is steep at larger sizes too.

#include "bench/search/Search.h"
#include "bench/support/Clock.h"
#include "bench/support/Parallel.h"
#include "bench/support/Progress.h"
#include "generators/motif/Motif.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

/// Five sizes are the fewest that show a small quadratic term.
static constexpr uint64_t kSmallSizes[] = {8, 16, 32, 64, 128};
static constexpr uint64_t kLargeSizes[] = {32, 64, 128, 256, 512};

static Workload workloadOf(uint64_t seed, uint64_t omitted) {
  Workload workload = cantFail(familyWorkload(gen::kMotifFamily));
  workload.seed = seed;
  if (omitted != 0)
    workload.settings[gen::kOmitParameter.name.str()] = omitted;
  return workload;
}

static bool isUnsupported(const ScaleResult &result) {
  return result.failure.status == Status::Unsupported;
}

/// Empty if the variant did nothing wrong.
static std::string describeSymptom(const ScaleResult &result) {
  for (const PassResult &pass : result.passes) {
    const Growth &growth = pass.growth;
    if (growth.isTooSteep)
      return formatv("{0} grows as n^{1:F2}{2}", pass.name, growth.exponent,
                     growth.causes.empty() ? ""
                                           : ", in " + growth.causes[0].name);
  }
  if (result.failure.ok() || isUnsupported(result))
    return "";
  return formatv("{0} at size {1}: {2}", nameOf(result.failure.status),
                 result.failedSize, result.failure.message);
}

namespace {

/// The search on one thread.
class Searcher {
public:
  Searcher(const VariantSpec &variant, const Plan &plan,
           const ScaleOptions &options)
      : variant(variant), plan(plan), scaler(variant, plan, options) {}

  ScaleResult measure(const Workload &workload, ArrayRef<uint64_t> sizes) {
    Group group = {workload, sizes, {variant}};
    return scaler.measure(sizedWorkloadOf(group, plan)).front();
  }

  /// The motif of `seed` must show a symptom at the small sizes.
  std::optional<SteepMotif> shrinkAndConfirm(uint64_t seed) {
    uint64_t omitted = 0;
    // From the last part, so that the jumps are tried with fewest accesses.
    for (size_t part = gen::drawMotif(seed, 0).countParts(); part-- > 0;) {
      uint64_t fewer = omitted | uint64_t(1) << part;
      if (!describeSymptom(measure(workloadOf(seed, fewer), kSmallSizes))
               .empty())
        omitted = fewer;
    }
    Workload workload = workloadOf(seed, omitted);
    std::string symptom = describeSymptom(measure(workload, kLargeSizes));
    if (symptom.empty())
      return std::nullopt;
    gen::Motif motif = gen::drawMotif(seed, omitted);
    return SteepMotif{motif.countParts(), describe(motif), symptom, workload,
                      ArrayRef(kLargeSizes)};
  }

private:
  const VariantSpec &variant;
  const Plan &plan;
  Scaler scaler;
};

} // namespace

SearchResult slotbench::searchMotifs(const VariantSpec &variant,
                                     const Plan &plan,
                                     const SearchOptions &options) {
  const ScaleOptions scaleOptions = {.maxExponent = options.maxExponent};
  const Clock::time_point start = Clock::now();
  SearchResult result;
  Progress progress(1);
  std::mutex mutex;
  uint64_t drawn = 0;
  double shown = 0;

  auto takeSeed = [&]() -> std::optional<uint64_t> {
    std::scoped_lock lock(mutex);
    double done = std::max(secondsSince(start) / (60 * options.maxMinutes),
                           double(drawn) / double(options.maxMotifs));
    if (done >= 1 || result.findings.size() >= options.maxFindings)
      return std::nullopt;
    progress.advance(done - std::exchange(shown, done),
                     drawn != 0 && drawn % 50 == 0
                         ? formatv("{0} motifs", drawn).str()
                         : "");
    return options.firstSeed + drawn++;
  };

  unsigned jobs = workersThatFit(0);
  runInParallel(jobs, jobs, [&](size_t) {
    Searcher searcher(variant, plan, scaleOptions);
    while (std::optional<uint64_t> seed = takeSeed()) {
      ScaleResult first = searcher.measure(workloadOf(*seed, 0), kSmallSizes);
      std::optional<SteepMotif> found;
      if (!describeSymptom(first).empty())
        found = searcher.shrinkAndConfirm(*seed);

      std::scoped_lock lock(mutex);
      if (isUnsupported(first))
        result.whyUnsupported = first.failure.message;
      else
        ++result.motifsMeasured;
      if (found) {
        progress.note(formatv("seed {0}: {1}", *seed, found->symptom));
        result.findings.push_back(std::move(*found));
      }
    }
  });
  sort(result.findings, [](const SteepMotif &a, const SteepMotif &b) {
    return std::tie(a.parts, a.workload.seed) <
           std::tie(b.parts, b.workload.seed);
  });
  return result;
}
