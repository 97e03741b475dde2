// Decides which samples have the same input, and which metrics may be compared.

#include "bench/analysis/Identity.h"

#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace slotbench;

static std::array<StringRef, 2> hashesOf(const Sample &sample) {
  return {sample.inputHash,
          sample.sourceHash.empty() ? sample.inputHash : sample.sourceHash};
}

uint64_t InputHashes::hashOf(const Sample &sample) {
  auto [tokens, text] = hashesOf(sample);
  uint64_t ofText = known.try_emplace(text, xxh3_64bits(text)).first->second;
  return known[text] = known.try_emplace(tokens, ofText).first->second;
}

bool slotbench::haveSameInput(const Sample &a, const Sample &b) {
  return any_of(hashesOf(a), [&](StringRef hash) {
    return is_contained(hashesOf(b), hash);
  });
}

CellKey slotbench::stableKeyOf(const Sample &sample) {
  CellKey key = sample.cell;
  if (sample.recipe.isFile())
    key.slots = 0;
  return key;
}

bool slotbench::dependsOn(Metric metric, Condition condition) {
  switch (condition) {
  case Condition::Input:
    return true;
  case Condition::Method:
  case Condition::Toolchain:
    return infoOf(metric).isCost();
  case Condition::Machine:
    return infoOf(metric).kind == MetricKind::Noisy;
  }
  llvm_unreachable("every condition is handled");
}

bool slotbench::isGated(Metric metric, Work work) {
  if (metric == Metric::SlotsLeft || metric == Metric::BytesLeft)
    return metric == workLeftMetric(work);
  return infoOf(metric).isJudged();
}

double slotbench::netRss(double peak, double empty) {
  return std::max(peak - empty, double(1 << 20));
}
