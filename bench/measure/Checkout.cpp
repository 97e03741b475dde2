// Asking Git about a checkout. With no Git or no repository, nothing is known.

#include "bench/measure/Checkout.h"
#include "bench/support/Installation.h"
#include "bench/support/Process.h"

#include "llvm/Support/FileSystem.h"

using namespace llvm;
using namespace slotbench;

/// Returns what Git prints, or "" if it fails.
static std::string askGit(StringRef folder, ArrayRef<std::string> arguments) {
  ProcessRequest request = {{"git", "--no-optional-locks", "-C", folder.str()}};
  append_range(request.argv, arguments);
  request.limits.timeoutSeconds = 20;
  std::optional<ProcessResult> git = expectedToOptional(runProcess(request));
  return git && git->succeeded() ? StringRef(git->output).trim().str() : "";
}

/// Records the date and the depth (the number of ancestors) of the commit
/// `name`, and returns its hash. Returns "" if the repository lacks it.
static std::string lookUp(StringRef folder, StringRef name, Context &context) {
  std::string line =
      askGit(folder, {"log", "-1", "--no-show-signature", "--format=%H %cI",
                      "--end-of-options", (name + "^{commit}").str(), "--"});
  auto [hash, date] = StringRef(line).split(' ');
  if (hash.empty())
    return "";
  context.commitDate = date;
  // A shallow clone would count only the commits that it has.
  if (askGit(folder, {"rev-parse", "--is-shallow-repository"}) == "false")
    StringRef(askGit(folder, {"rev-list", "--count", hash.str()}))
        .getAsInteger(10, context.commitDepth);
  return hash.str();
}

static bool isSlotbenchSource(StringRef top) {
  return sys::fs::exists(top + "/bench/cli/Commands.def");
}

static bool measuresOnlyThisBuild(const Plan &plan) {
  return all_of(plan.groups, [](const CellGroup &group) {
    return all_of(group.variants, [](const VariantSpec &variant) {
      return variant.kind == VariantSpec::BuiltIn &&
             variant.installation.empty();
    });
  });
}

/// Returns the Git checkout that holds the current folder, or else slotbench's
/// own. Slotbench's own is not used if `plan` measures an external tool, a
/// pipeline or another build, since its commit says nothing about those.
static std::optional<std::string> findCheckout(const Plan &plan) {
  std::string top = askGit(".", {"rev-parse", "--show-toplevel"});
  if (!top.empty() && !isSlotbenchSource(top))
    return top;
  if (!measuresOnlyThisBuild(plan))
    return std::nullopt;
  if (top.empty())
    top = askGit(Installation::current().getPrefix(),
                 {"rev-parse", "--show-toplevel"});
  return !top.empty() && isSlotbenchSource(top) ? std::optional(top)
                                                : std::nullopt;
}

void slotbench::recordCheckout(const Plan &plan, Context &context) {
  std::optional<std::string> top = findCheckout(plan);
  if (!top)
    return;
  context.commit = lookUp(*top, "HEAD", context);
  context.dirty =
      !context.commit.empty() &&
      !askGit(*top, {"status", "--porcelain", "--untracked-files=no"}).empty();
}

void slotbench::renameCommit(StringRef commit, Context &context) {
  Context named;
  std::string hash = lookUp(".", commit, named);
  // Git needs at least this many digits of an abbreviated hash.
  constexpr size_t kShortestHash = 4;
  bool isRecordedOne =
      commit == context.commit || (!hash.empty() && hash == context.commit) ||
      (commit.size() >= kShortestHash && context.commit.starts_with(commit));
  if (!isRecordedOne || context.commitDate.empty() || named.commitDepth) {
    context.commitDate = named.commitDate;
    context.commitDepth = named.commitDepth;
  }
  context.dirty &= isRecordedOne || context.commit.empty();
  context.commit = commit;
}
