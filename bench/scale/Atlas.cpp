// Measures the atlas, a table of how the cost of each common pass grows on each
// shape (built-in IR template), for one release of MLIR. Each input names its
// own pass, so that one start of Valgrind serves many passes.

#include "bench/scale/Atlas.h"
#include "bench/measure/ToolPasses.h"
#include "bench/scale/ScaleVerdict.h"
#include "bench/support/Errors.h"
#include "bench/support/Memo.h"
#include "bench/support/Shell.h"

using namespace llvm;
using namespace slotbench;

namespace {

struct AtlasPass {
  StringLiteral name;
  /// The pass is measured only on shapes that contain this text.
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

/// Sizes stay smaller than in `slotbench scale`, as there is more to measure.
static constexpr ScaleOptions kOptions = {
    .budget = {.maxSize = 128, .passInstructions = 60e6, .irSize = 25e3},
    .toolBatchSize = 36};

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

/// The text of the shapes, rendered once at each size for all passes.
class Shapes {
public:
  explicit Shapes(const Plan &plan) : plan(plan) {}

  Expected<std::string> textOf(const CellGroup &shape, uint64_t size) {
    const auto &[text, problem] = texts.get({&shape, size}, [&] {
      Rendered rendered;
      rendered.second = toString(render(shape, size).moveInto(rendered.first));
      return rendered;
    });
    if (!problem.empty())
      return fail("{0}", problem);
    return text;
  }

  /// Returns `shape` with `request`, which names the pass to run, at its end.
  SizedWorkload withPass(const CellGroup &shape, const std::string &request) {
    return {shape.workload, {}, [&, request](uint64_t size) -> Expected<Input> {
              Expected<std::string> text = textOf(shape, size);
              if (!text)
                return text.takeError();
              return Input{.workload = shape.workload,
                           .slots = size,
                           .source = *text + request};
            }};
  }

private:
  /// The text of a shape, and the error if it could not be rendered.
  using Rendered = std::pair<std::string, std::string>;

  /// Returns the shape's MLIR text. A shape in LLVM IR has to be imported
  /// first.
  Expected<std::string> render(const CellGroup &shape, uint64_t size) {
    if (!shape.workload.isLlvm())
      return readSource(shape.workload, size, plan.limits);
    Expected<Input> input = prepareInput(shape, size, plan);
    if (!input)
      return input.takeError();
    return std::move(input->source);
  }

  const Plan &plan;
  Memo<std::pair<const CellGroup *, uint64_t>, Rendered> texts;
};

} // namespace

static VariantSpec withOption(VariantSpec tool, const Twine &option) {
  tool.command.push_back(option.str());
  tool.body += " " + tool.command.back();
  return tool;
}

Expected<Atlas> slotbench::measureAtlas(const Plan &plan,
                                        ArrayRef<std::string> passes) {
  const VariantSpec &release = plan.groups.front().variants.front();
  Shapes shapes(plan);
  std::vector<SizedWorkload> workloads;
  std::vector<std::pair<StringRef, VariantSpec>> passOfWorkload;
  for (const CellGroup &shape : plan.groups) {
    Expected<std::string> text = shapes.textOf(shape, kOptions.budget.minSize);
    if (!text)
      return text.takeError();
    for (const AtlasPass &pass : kPasses) {
      if (!is_contained(passes, pass.name) ||
          !StringRef(*text).contains(pass.needs))
        continue;
      VariantSpec tool = withOption(release, "--" + pass.name + pass.options);
      // Ask the tool which op the pass runs on. An unknown pass gives no entry.
      for (const ListedPass &listed : getToolPasses(tool, plan.limits)) {
        workloads.push_back(shapes.withPass(shape, requestPipeline(listed)));
        passOfWorkload.emplace_back(pass.name, tool);
      }
    }
  }

  Atlas atlas = {{{release.label, getToolVersion(release, plan.limits)}}};
  std::vector<ScaleResult> results = scaleAll(
      withOption(release, kTakePipelineFromInput), workloads, plan, kOptions);
  for (auto [result, pass] : zip_equal(results, passOfWorkload)) {
    if (result.hasBadInput)
      return fail("{0}", result.failure.message);
    atlas.cells.push_back(makeCell(result, pass.first, pass.second));
  }
  if (all_of(atlas.cells,
             [](const AtlasCell &cell) { return cell.growth.empty(); }))
    return fail("{0}: no pass could be measured; `slotbench scale 'tool:{1} "
                "--{2}'` tells why",
                release.label, release.body, passes.front());
  return atlas;
}
