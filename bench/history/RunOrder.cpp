// Sorting runs by commit.

#include "bench/history/RunOrder.h"

#include "llvm/ADT/MapVector.h"

#include <cstring>
#include <ctime>

using namespace llvm;
using namespace slotbench;

/// Seconds since 1970, from ISO 8601 or the dates of old Google Benchmark
/// files. A date with no zone is taken as UTC.
static std::optional<int64_t> parseDate(const std::string &text) {
  for (const char *format : {"%FT%T", "%F %T", "%F", "%D %T"}) {
    std::tm parts = {};
    const char *rest = strptime(text.c_str(), format, &parts);
    if (!rest)
      continue;
    std::tm zone = {};
    strptime(rest + std::strspn(rest, ".0123456789"), "%z", &zone);
    return timegm(&parts) - zone.tm_gmtoff;
  }
  return std::nullopt;
}

namespace {

struct Commit {
  std::optional<int64_t> committed;
  int64_t firstRun = INT64_MAX;
  uint64_t depth = 0;
  std::vector<size_t> runs;
};

} // namespace

std::vector<size_t> slotbench::orderByCommit(ArrayRef<Context> runs) {
  MapVector<StringRef, Commit> byName;
  std::vector<int64_t> dates;
  int64_t latest = 0;
  for (auto [index, run] : enumerate(runs)) {
    // A run with no date is taken to be as new as any that was added before.
    dates.push_back(parseDate(run.date).value_or(latest));
    latest = std::max(latest, dates.back());
    Commit &commit = byName[run.commit];
    commit.committed = std::max(commit.committed, parseDate(run.commitDate));
    commit.firstRun = std::min(commit.firstRun, dates.back());
    commit.depth = std::max(commit.depth, run.commitDepth);
    commit.runs.push_back(index);
  }

  std::vector<Commit *> commits, withDepth;
  for (Commit &commit : make_second_range(byName))
    commits.push_back(&commit);
  std::ranges::stable_sort(commits, {}, [](const Commit *commit) {
    return std::pair(commit->committed.value_or(commit->firstRun),
                     commit->firstRun);
  });
  copy_if(commits, std::back_inserter(withDepth), std::mem_fn(&Commit::depth));
  std::ranges::stable_sort(withDepth, {}, &Commit::depth);

  std::vector<size_t> order;
  auto nextWithDepth = withDepth.begin();
  for (Commit *commit : commits) {
    if (commit->depth)
      commit = *nextWithDepth++;
    std::ranges::stable_sort(commit->runs, {}, [&](size_t index) {
      return std::pair(runs[index].dirty, dates[index]);
    });
    append_range(order, commit->runs);
  }
  return order;
}
