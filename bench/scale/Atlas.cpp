// Chooses the pairs of a pass and a shape, and measures them in one release.

#include "bench/scale/Atlas.h"
#include "bench/measure/Tool.h"
#include "bench/scale/ScaleVerdict.h"
#include "bench/support/Errors.h"
#include "bench/support/Memo.h"
#include "bench/support/Parallel.h"
#include "bench/support/Progress.h"
#include "bench/support/Shell.h"

using namespace llvm;
using namespace slotbench;

namespace {

struct AtlasPass {
  StringLiteral name;
  /// Text that a shape must have, for a pass that works on one dialect.
  StringLiteral needs = "";
  StringLiteral options = "";
};

} // namespace

static constexpr AtlasPass kPasses[] = {
    {"canonicalize"},
    {"cse"},
    {"inline"},
    {"int-range-optimizations"},
    {"remove-dead-values"},
    {"sccp"},
    {"affine-scalrep", "affine.load"},
    {"buffer-deallocation-simplification", "bufferization.dealloc"},
    {"convert-scf-to-cf", "scf."},
    {"lift-cf-to-scf", " cf."},
    {"loop-invariant-code-motion", "scf.for"},
    {"mem2reg", ".alloca"},
    {"one-shot-bufferize", "tensor<", "=bufferize-function-boundaries"},
    {"transform-interpreter", "transform.named_sequence"},
};

std::vector<std::string> slotbench::atlasPassNames() {
  std::vector<std::string> names;
  for (const AtlasPass &pass : kPasses)
    names.push_back(pass.name.str());
  return names;
}

static AtlasCell makeCell(const ScaleResult &result, StringRef pass,
                          const VariantSpec &tool) {
  AtlasCell cell = {tool.label, pass.str(), result.workload.name};
  Status status = result.failure.status;
  if (status == Status::Timeout || status == Status::OutOfMemory) {
    cell.growth = nameOf(status);
    cell.isSteep = true;
  }
  if (!result.passes.empty()) {
    const Growth &growth = result.passes.front().growth;
    cell.growth = nameOf(growth.kind);
    cell.exponent = roundExponent(growth.exponent);
    cell.size = result.sizes.back();
    cell.isSteep |= growth.isTooSteep;
    if (cell.isSteep && !growth.causes.empty())
      cell.function = growth.causes.front().name;
  }
  if (cell.isSteep)
    cell.command = shellCommand(
        {"slotbench", "scale", "tool:" + tool.body, "--shape", cell.shape});
  return cell;
}

namespace {

/// The shapes, each rendered once at each size for all passes.
class Shapes {
public:
  explicit Shapes(const Plan &plan) : plan(plan) {}

  std::vector<SizedWorkload> suitedTo(const AtlasPass &pass) {
    std::vector<SizedWorkload> suited;
    for (const Group &group : plan.groups)
      if (auto smallest = expectedToOptional(prepare(group, Budget().minSize));
          smallest && StringRef(smallest->source).contains(pass.needs))
        suited.push_back({group.workload, {}, [&](uint64_t size) {
                            return prepare(group, size);
                          }});
    return suited;
  }

private:
  /// Only tools read the shapes, so a worker is needed only to import LLVM IR.
  Expected<Input> render(const Group &group, uint64_t size) {
    if (group.workload.isLlvm())
      return prepareInput(group, size, plan);
    Input input = {.workload = group.workload, .slots = size};
    if (Error error = readSource(group.workload, size, plan.limits)
                          .moveInto(input.source))
      return error;
    return input;
  }

  Expected<Input> prepare(const Group &group, uint64_t size) {
    const Input &input = inputs.get({&group, size}, [&] {
      Expected<Input> prepared = render(group, size);
      return prepared ? std::move(*prepared)
                      : Input{.unreadable = toString(prepared.takeError())};
    });
    if (input.source.empty())
      return fail("{0}", input.unreadable);
    return input;
  }

  const Plan &plan;
  Memo<std::pair<const Group *, uint64_t>, Input> inputs;
};

} // namespace

Expected<Atlas> slotbench::measureAtlas(const Plan &plan,
                                        ArrayRef<std::string> passes) {
  const VariantSpec &release = plan.groups.front().variants.front();
  // Half of what `scale` spends on a tool, since there are a hundred pairs.
  ScaleOptions options = {
      .budget = {.maxSize = 512, .passInstructions = 60e6, .irSize = 25e3}};
  Shapes shapes(plan);
  std::vector<std::vector<AtlasCell>> cells(passes.size());
  Progress progress{double(passes.size())};
  runInParallel(passes.size(), workersThatFit(0), [&](size_t index) {
    const AtlasPass &pass =
        *std::ranges::find(kPasses, StringRef(passes[index]), &AtlasPass::name);
    progress.show(release.label + " " + pass.name);
    VariantSpec tool = release;
    tool.command.push_back(("--" + pass.name + pass.options).str());
    tool.body += " " + tool.command.back();
    for (const ScaleResult &result :
         Scaler(tool, plan, options).measure(shapes.suitedTo(pass)))
      cells[index].push_back(makeCell(result, pass.name, tool));
    progress.advance(1, release.label + " " + pass.name);
  });

  Atlas atlas = {{{release.label, getToolVersion(release, plan.limits)}}};
  for (const std::vector<AtlasCell> &ofPass : cells)
    append_range(atlas.cells, ofPass);
  if (all_of(atlas.cells,
             [](const AtlasCell &cell) { return cell.growth.empty(); }))
    return fail("{0}: no pass could be measured; `slotbench scale 'tool:{1} "
                "--{2}'` tells why",
                release.label, release.body, passes.front());
  return atlas;
}
