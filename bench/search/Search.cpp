// Each motif (a small random pattern of IR, repeated to any size) is screened
// by counting instructions at tiny sizes. The counts are exact, so a quadratic
// term shows in one C++ function, the suspect, long before it shows in the
// total. Such a motif is shrunk, and is reported if `scale` fails on it.

#include "bench/search/Search.h"
#include "bench/support/Clock.h"
#include "bench/support/Parallel.h"
#include "bench/support/Progress.h"
#include "bench/support/Text.h"
#include "generators/motif/Mutation.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

using namespace llvm;
using namespace slotbench;
using gen::MotifCode;

static constexpr uint64_t kTinySizes[] = {4, 8, 16, 32};
static constexpr uint64_t kSmallSizes[] = {16, 32, 64, 128};
/// The least share of its pass's cost that a term must have at the tiny sizes.
/// A quadratic term then has 3% at size 512, which fails `scale`.
static constexpr double kLeastShare = 0.002;
/// A term with a smaller share may come from a container that outgrows its
/// inline storage, so its share must also grow at `kSmallSizes`.
static constexpr double kClearShare = 0.05;

namespace {

/// For each suspect, the share of its pass's cost that its quadratic term has.
/// A failure is entered under the name of its status, with a share of 1.
using Suspects = std::map<std::string, double>;

/// Limits how often one suspect is investigated, since many motifs show the
/// same fault or the same false alarm.
class Backoff {
public:
  /// Returns true for the 1st, 2nd, 4th, 8th call and so on with one `key`, and
  /// for a `share` far above all before it. Thread-safe.
  bool admits(const std::string &key, double share) {
    std::scoped_lock lock(mutex);
    auto &[motifs, largestShare] = seen[key];
    bool isLarger = share > 1.5 * largestShare;
    largestShare = std::max(largestShare, share);
    return isPowerOf2_64(++motifs) || isLarger;
  }

private:
  std::mutex mutex;
  std::map<std::string, std::pair<uint64_t, double>> seen;
};

/// The state that all threads of a search share. `mutex` guards it.
class Search {
public:
  explicit Search(const SearchOptions &options)
      : options(options), pool(options.firstSeed) {}

  void runThread(Scaler &scaler, size_t batchSize);

  SearchResult result;

private:
  double getTimeUsed() const {
    return secondsSince(start) / (60 * options.maxMinutes);
  }
  /// Returns no motifs once the search has reached a limit.
  std::vector<MotifCode> takeMotifs(size_t count);
  /// Counts a screened motif, and offers it to the pool of motifs to mutate.
  void record(const MotifCode &code, const ScaleResult &screened);
  /// Shrinks a motif that has `suspects`, and adds it to the findings if it is
  /// too steep at large sizes.
  void followUp(MotifCode code, const Suspects &suspects, Scaler &scaler);

  const SearchOptions &options;
  const Clock::time_point start = Clock::now();
  std::mutex mutex;
  Progress progress{1};
  double progressShown = 0;
  gen::MotifPool pool;
  uint64_t motifsTaken = 0;
  Backoff rescreening, shrinking;
};

} // namespace

/// If `sizes` is empty, `Scaler` chooses them. A motif needs no verifying or
/// set-up passes, so it is measured from its text, which saves the process that
/// would convert it to bytecode.
static SizedWorkload workloadOf(const MotifCode &code,
                                ArrayRef<uint64_t> sizes) {
  Workload workload = cantFail(familyWorkload(gen::kMotifFamily));
  workload.settings = gen::settingsOf(code);
  return {workload, sizes, [workload](uint64_t size) {
            std::string text = cantFail(readSource(workload, size, {}));
            return Input{.workload = workload,
                         .slots = size,
                         .bytecode = text,
                         .source = text,
                         .isAsWritten = true};
          }};
}

static bool hasFailed(const ScaleResult &result) {
  return !result.failure.ok() && result.failure.status != Status::Unsupported;
}

static Suspects findSuspects(const ScaleResult &result, double leastShare) {
  if (hasFailed(result))
    return {{nameOf(result.failure.status).str(), 1}};
  Suspects suspects;
  for (const auto &[pass, curve, growth] : result.passes) {
    // The cost may grow as fast as the input or the output does.
    double irExponent = std::max(growth.inputExponent, growth.outputExponent);
    auto sizes = map_to_vector(
        curve.sizes, [&](double size) { return std::pow(size, irExponent); });
    for (const auto &[name, function] : curve.graph.functions)
      if (double share = fitQuadraticTerm(sizes, function.instructions) /
                         curve.graph.total.back();
          share > leastShare)
        suspects[name] += share;
  }
  return suspects;
}

/// Says how the pass under test fails or grows too fast, or returns "".
static std::string describeSymptom(const ScaleResult &result) {
  for (const PassResult &pass : result.passes) {
    const Growth &growth = pass.growth;
    if (growth.isTooSteep)
      return formatv("{0} grows as n^{1:F2}{2}", pass.name, growth.exponent,
                     growth.causes.empty() ? ""
                                           : ", in " + growth.causes[0].name);
  }
  if (!hasFailed(result))
    return "";
  return formatv("{0} at size {1}: {2}", nameOf(result.failure.status),
                 result.failedSize, result.failure.message);
}

std::vector<MotifCode> Search::takeMotifs(size_t count) {
  std::scoped_lock lock(mutex);
  std::vector<MotifCode> codes;
  while (codes.size() < count) {
    double done = std::max(getTimeUsed(),
                           double(motifsTaken) / double(options.maxMotifs));
    if (done >= 1 || result.findings.size() >= options.maxFindings)
      break;
    progress.advance(done - std::exchange(progressShown, done),
                     ++motifsTaken % 200 == 0
                         ? formatv("{0} motifs", motifsTaken).str()
                         : "");
    codes.push_back(pool.next());
  }
  return codes;
}

void Search::record(const MotifCode &code, const ScaleResult &screened) {
  std::scoped_lock lock(mutex);
  if (screened.failure.status == Status::Unsupported)
    result.whyUnsupported = screened.failure.message;
  else
    ++result.motifsMeasured;
  // The mutants of a motif with a clear fault would only show that fault again.
  if (!findSuspects(screened, kClearShare).empty())
    return;
  for (const auto &[pass, curve, growth] : screened.passes)
    for (const auto &[name, function] : curve.graph.functions)
      pool.offer(code, name,
                 function.instructions.back() /
                     (curve.inputSizes.back() + curve.outputSizes.back()));
}

void Search::followUp(MotifCode code, const Suspects &suspects,
                      Scaler &scaler) {
  Suspects likely = suspects;
  if (max_element(suspects, less_second())->second < kClearShare) {
    std::erase_if(likely, [&](auto &suspect) {
      return !rescreening.admits(suspect.first, suspect.second);
    });
    if (likely.empty())
      return;
    Suspects again =
        findSuspects(scaler.measure(workloadOf(code, kSmallSizes)).front(), 0);
    std::erase_if(likely, [&](auto &suspect) {
      return again[suspect.first] < 2.5 * suspect.second;
    });
    if (likely.empty())
      return;
  }
  auto [suspect, share] = *max_element(likely, less_second());
  // One function may have a different fault on each layout of blocks and edges.
  std::string layout = join(describe(gen::Motif({code.front()})), "");
  if (!shrinking.admits(suspect + layout, share))
    return;
  code = gen::shrinkMotif(code, [&](const MotifCode &simpler) {
    return getTimeUsed() < 1 &&
           findSuspects(scaler.measure(workloadOf(simpler, kTinySizes)).front(),
                        share / 2)
               .contains(suspect);
  });
  ScaleResult large = scaler.measure(workloadOf(code, {})).front();
  SteepMotif finding = {describe(gen::Motif(code)), describeSymptom(large),
                        large.workload, large.sizes};
  // `large.sizes` lacks the failing size, so let `scale` choose the sizes.
  if (hasFailed(large))
    finding.sizes.clear();
  std::scoped_lock lock(mutex);
  if (finding.symptom.empty() ||
      any_of(result.findings, [&](const SteepMotif &earlier) {
        return earlier.description == finding.description;
      }))
    return;
  progress.note(formatv("after {0} motifs, {1}: {2}", motifsTaken,
                        join(code, " "), plainText(finding.symptom)));
  result.findings.push_back(std::move(finding));
}

void Search::runThread(Scaler &scaler, size_t batchSize) {
  for (std::vector<MotifCode> codes;
       !(codes = takeMotifs(batchSize)).empty();) {
    std::vector<ScaleResult> results =
        scaler.measure(map_to_vector<0>(codes, [](const MotifCode &code) {
          return workloadOf(code, kTinySizes);
        }));
    for (auto [code, screened] : zip_equal(codes, results)) {
      record(code, screened);
      Suspects suspects = findSuspects(screened, kLeastShare);
      if (!suspects.empty() && getTimeUsed() < 1)
        followUp(code, suspects, scaler);
    }
  }
}

SearchResult slotbench::searchMotifs(const VariantSpec &variant,
                                     const Plan &plan,
                                     const SearchOptions &options) {
  const ScaleOptions scaleOptions = {.maxExponent = options.maxExponent,
                                     .budget = {.minSize = 16,
                                                .maxSize = 512,
                                                .passInstructions = 60e6,
                                                .irSize = 40e3}};
  Search search(options);
  unsigned jobs = workersThatFit(0);
  runInParallel(jobs, jobs, [&](size_t) {
    Scaler scaler(variant, plan, scaleOptions);
    search.runThread(scaler, variant.isTool() ? scaleOptions.toolBatchSize : 1);
  });
  stable_sort(search.result.findings,
              [](const SteepMotif &a, const SteepMotif &b) {
                return a.description.size() < b.description.size();
              });
  return std::move(search.result);
}
