// Finds the passes of an external mlir-opt-like tool from its debugging output.

#include "bench/measure/ToolPasses.h"
#include "bench/measure/Failure.h"
#include "bench/support/Memo.h"

#include "llvm/ADT/StringExtras.h"

using namespace llvm;
using namespace slotbench;

/// Returns the passes that `command` would run, or nothing if the tool did not
/// get as far as printing its pipeline.
static std::optional<std::vector<ListedPass>>
askPasses(ArrayRef<std::string> command, StringRef ir, const Limits &limits) {
  ProcessResult ended = askTool(command, ir, limits, {"--dump-pass-pipeline"});
  StringRef dump = StringRef(ended.errors).split("Pass Manager with ").second;
  if (dump.empty())
    return std::nullopt;
  return listPasses(dump.split('\n').second);
}

const std::vector<ListedPass> &
slotbench::getToolPasses(const VariantSpec &variant, const Limits &limits) {
  static Memo<std::vector<std::string>, std::vector<ListedPass>> known;
  return known.get(variant.command, [&] {
    return askPasses(variant.command, kEmptyModule, limits)
        .value_or(std::vector<ListedPass>());
  });
}

/// Identifies the passes that run on one kind of nested op between two passes
/// on the module: by the number of module passes before them, and by their
/// anchors below the module. MLIR's timing report reorders nested pipelines,
/// but keeps the order within such a group.
using PassGroup = std::pair<size_t, std::vector<std::string>>;

static PassGroup groupOfNext(size_t &modulePasses,
                             ArrayRef<std::string> anchors) {
  modulePasses += anchors.empty();
  return {modulePasses, anchors};
}

ToolTimes slotbench::nameTimedPasses(const ToolRun &run,
                                     ArrayRef<ListedPass> listed) {
  std::map<PassGroup, std::vector<StringRef>> names;
  std::map<PassGroup, size_t> rowsLeft;
  size_t listedCount = 0, timedCount = 0;
  for (const ListedPass &pass : listed)
    names[groupOfNext(listedCount, ArrayRef(pass.anchors)
                                       .take_back(pass.anchors.size() - 1))]
        .emplace_back(pass.name);
  for (const TimedPass &pass : run.passes)
    ++rowsLeft[groupOfNext(timedCount, pass.anchors)];
  bool canMatch = !listed.empty() && listedCount == timedCount;

  ToolTimes times;
  PassNamer namer;
  double named = 0, repeated = 0;
  size_t position = 0;
  for (const TimedPass &pass : run.passes) {
    PassGroup group = groupOfNext(position, pass.anchors);
    ArrayRef<StringRef> candidates = names[group];
    size_t fromEnd = rowsLeft[group]--;
    // If a pass runs a pipeline itself, as the inliner does, the report lists
    // that pipeline's passes too. Their time must not count twice.
    if (canMatch && fromEnd > candidates.size()) {
      repeated += pass.seconds;
      continue;
    }
    named += pass.seconds;
    times.passes.push_back({canMatch
                                ? candidates[candidates.size() - fromEnd].str()
                                : namer.name(pass.name),
                            std::round(pass.seconds * 1e9)});
  }
  times.seconds = repeated > 0 ? std::max(run.passSeconds - repeated, named)
                               : run.passSeconds;
  return times;
}

/// Returns the last of `passes` to have an IR dump in `errors`. A heading is
/// "IR Dump Before CSE (cse)", or "... Before CSEPass: cse{...}" from MLIR 23.
static std::string findLastPass(StringRef errors, ArrayRef<ListedPass> passes) {
  constexpr StringLiteral marker = "// -----// IR Dump Before ";
  for (size_t at = 0; (at = errors.rfind(marker)) != StringRef::npos;
       errors = errors.take_front(at)) {
    SmallVector<StringRef> words;
    SplitString(dropPassOptions(errors.substr(at).split('\n').first), words,
                " ()");
    for (const ListedPass &pass : passes)
      if (is_contained(words, pass.name))
        return pass.name;
  }
  return "";
}

static StringRef findFirstError(StringRef errors) {
  for (StringRef line : split(errors, '\n'))
    if (line.starts_with("error: ") || line.contains(": error: "))
      return line;
  return "";
}

void slotbench::findFailedPass(const VariantSpec &variant, StringRef ir,
                               const Limits &limits, Sample &sample) {
  if (sample.ok() || sample.status == Status::Unsupported)
    return;
  ArrayRef<ListedPass> passes = getToolPasses(variant, limits);
  bool passedLimit =
      sample.status == Status::Timeout || sample.status == Status::OutOfMemory;
  if (passes.empty())
    return;
  if (passes.size() == 1 && passedLimit)
    return blamePass(sample, passes.front().name);

  ProcessResult again = askTool(
      variant.command, ir, limits,
      {"--mlir-print-ir-before-all", "--mlir-elide-elementsattrs-if-larger=1",
       passedLimit ? "--verify-each=false" : "--verify-each=true"});
  std::string pass = findLastPass(again.errors, passes);
  if (again.succeeded() || pass.empty() ||
      again.ending == ProcessResult::Flooded)
    return;
  // An error that the first run did not have comes from the verifier.
  StringRef error = findFirstError(again.errors);
  StringRef first = sample.message;
  bool isAsBefore =
      first.contains(describeEnding({.code = again.code}, limits)) &&
      first.contains(error.take_front(200));
  if (again.ending == ProcessResult::Exited && !error.empty() && !isAsBefore) {
    sample.status = Status::InvalidIr;
    sample.message = error;
  }
  blamePass(sample, pass);
}

std::string slotbench::requestPipeline(const ListedPass &pass) {
  std::string text;
  raw_string_ostream out(text);
  out << "\n{-# external_resources: { mlir_reproducer: { pipeline: \"";
  printEscapedString(pass.pipeline(), out);
  out << "\", disable_threading: true, verify_each: false } } #-}\n";
  return text;
}

/// Returns `command` without its passes, or nothing if they cannot all be
/// removed. Any word may be a pass or a whole pipeline, so we experiment: a
/// word, or an option with its value, is removed if the tool then lists fewer
/// passes.
static std::optional<std::vector<std::string>>
removePasses(std::vector<std::string> command, size_t passes,
             const Limits &limits) {
  for (size_t at = 1; passes && at < command.size(); ++at)
    for (size_t end = at + 1; end <= std::min(at + 2, command.size()); ++end) {
      std::vector<std::string> shorter = ArrayRef(command).take_front(at);
      append_range(shorter, ArrayRef(command).drop_front(end));
      auto left = askPasses(shorter, kEmptyModule, limits);
      if (left && left->size() < passes) {
        passes = left->size();
        command = std::move(shorter);
        --at;
      }
      if (left)
        break;
    }
  return passes ? std::nullopt : std::optional(command);
}

static ToolSteps split(const VariantSpec &variant, const Limits &limits) {
  ArrayRef<ListedPass> passes = getToolPasses(variant, limits);
  ToolSteps whole = {
      variant.command,
      {{passes.empty() ? kWholeVariant : joinPassNames(passes)}}};
  auto bare = passes.size() < 2
                  ? std::nullopt
                  : removePasses(variant.command, passes.size(), limits);
  if (!bare)
    return whole;
  ToolSteps each = {*bare};
  each.command.emplace_back(kTakePipelineFromInput);
  for (const ListedPass &pass : passes) {
    std::string request = requestPipeline(pass);
    // A pass that is not registered cannot be asked for by its name.
    if (!askPasses(each.command, (kEmptyModule + request).str(), limits))
      return whole;
    each.steps.push_back({pass.name, std::move(request)});
  }
  return each;
}

const ToolSteps &slotbench::getToolSteps(const VariantSpec &variant,
                                         const Limits &limits) {
  static Memo<std::vector<std::string>, ToolSteps> known;
  return known.get(variant.command, [&] { return split(variant, limits); });
}
