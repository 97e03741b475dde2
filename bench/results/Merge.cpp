// Checks that results belong together, and joins them. A shard is one machine's
// part of a run.

#include "bench/results/Merge.h"
#include "bench/support/Errors.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace slotbench;

/// For each shard index, the names of the results that contain that shard.
using ShardOwners = std::map<unsigned, std::vector<StringRef>>;

/// Returns the runs that `context` describes: several if it is itself a merge.
static std::vector<Part> partsOf(const Context &context) {
  if (context.parts.empty())
    return {{context.host, context.shard, context.complete}};
  return context.parts;
}

static Error checkSameCommit(ArrayRef<NamedResults> inputs) {
  const NamedResults *first = nullptr;
  for (const NamedResults &input : inputs) {
    const std::string &commit = input.results.context.commit;
    if (commit.empty())
      continue;
    if (!first)
      first = &input;
    if (commit != first->results.context.commit)
      return fail("{0} is of commit {1} and {2} of commit {3}; to set commits "
                  "side by side, use `slotbench compare`",
                  first->name, first->results.context.commit, input.name,
                  commit);
  }
  return Error::success();
}

/// Fills `owners`, and returns how many shards the run was split into, or 0.
static Expected<unsigned> findShards(ArrayRef<NamedResults> inputs,
                                     ShardOwners &owners) {
  const NamedResults *first = nullptr;
  unsigned count = 0;
  for (const NamedResults &input : inputs)
    for (const Part &part : partsOf(input.results.context)) {
      if (!part.shard)
        continue;
      if (!first) {
        first = &input;
        count = part.shard->count;
      }
      if (part.shard->count != count)
        return fail("{0} is one of {1} shards, and {2} one of {3}", first->name,
                    count, input.name, part.shard->count);
      if (input.results.context.planHash != first->results.context.planHash)
        return fail("{0} and {1} are shards of different runs; give every "
                    "shard the same options and input files",
                    first->name, input.name);
      owners[part.shard->index].emplace_back(input.name);
    }
  return count;
}

/// "shard 2/9 is missing", "shards 4/9 to 9/9 are missing".
static std::vector<std::string> describeMissing(const ShardOwners &owners,
                                                unsigned count) {
  std::vector<std::string> gaps;
  uint64_t next = 1;
  auto skipTo = [&](uint64_t present) {
    if (present == next + 1)
      gaps.push_back(formatv("shard {0}/{1} is missing", next, count));
    else if (present > next)
      gaps.push_back(formatv("shards {0}/{2} {3} {1}/{2} are missing", next,
                             present - 1, count,
                             present == next + 2 ? "and" : "to"));
    next = present + 1;
  };
  for (unsigned index : make_first_range(owners))
    skipTo(index);
  skipTo(uint64_t(count) + 1);
  return gaps;
}

/// Returns a phrase for each gap in the shards. Fails on a duplicate shard.
static Expected<std::vector<std::string>>
checkShards(ArrayRef<NamedResults> inputs) {
  ShardOwners owners;
  Expected<unsigned> count = findShards(inputs, owners);
  if (!count)
    return count.takeError();
  std::vector<std::string> missing = describeMissing(owners, *count), faults;
  for (const auto &[index, names] : owners)
    if (names.size() > 1)
      faults.push_back(formatv("shard {0}/{1} is doubled, in {2}", index,
                               *count, join(names, " and ")));
  if (faults.empty())
    return missing;
  append_range(faults, missing);
  return fail("{0}", join(faults, "; "));
}

static Error checkCellsAreDistinct(ArrayRef<NamedResults> inputs) {
  StringMap<const NamedResults *> owners;
  for (const NamedResults &input : inputs)
    for (const Sample &sample : input.results.samples) {
      auto owner = owners.try_emplace(sample.cell.name(), &input).first;
      if (owner->second != &input)
        return fail("the cell {0} is doubled, in {1} and {2}", owner->first(),
                    owner->second->name, input.name);
    }
  return Error::success();
}

static void append(Results &merged, Results input) {
  Context &context = merged.context;
  std::vector<Part> parts = partsOf(input.context);
  for (Sample &sample : input.samples) {
    sample.part = context.parts.size() + sample.part.value_or(0);
    merged.samples.push_back(std::move(sample));
  }
  append_range(context.parts, parts);
  context.timed &= input.context.timed;
  context.thresholds.overrideWith(input.context.thresholds);
  context.dirty |= input.context.dirty;
  if (context.commit.empty()) {
    context.commit = input.context.commit;
    context.commitDate = input.context.commitDate;
    context.commitDepth = input.context.commitDepth;
  }
  // A later merge checks by this hash that further shards are of the same run.
  if (any_of(parts, [](const Part &part) { return part.shard.has_value(); }))
    context.planHash = input.context.planHash;
}

Expected<Merged> slotbench::mergeResults(std::vector<NamedResults> inputs) {
  // Sort by shard, so that the output does not depend on the argument order.
  stable_sort(inputs, [](const NamedResults &a, const NamedResults &b) {
    return a.results.context.shard.value_or(Shard()).index <
           b.results.context.shard.value_or(Shard()).index;
  });
  if (Error error = checkSameCommit(inputs))
    return error;
  Expected<std::vector<std::string>> missing = checkShards(inputs);
  if (!missing)
    return missing.takeError();
  if (Error error = checkCellsAreDistinct(inputs))
    return error;

  Merged merged = {{inputs.front().results.context}, std::move(*missing)};
  Context &context = merged.results.context;
  context.shard.reset();
  context.parts.clear();
  context.planHash.clear();
  for (NamedResults &input : inputs) {
    if (!all_of(partsOf(input.results.context), std::mem_fn(&Part::complete)))
      merged.gaps.push_back(input.name + " is unfinished");
    append(merged.results, std::move(input.results));
  }
  context.complete = merged.gaps.empty();
  return merged;
}
