// Finds the function to blame for steep growth: a cost that rises faster with
// input size than is allowed. A steep function is often only a helper that is
// called too often, so the blame goes to the function that holds the loop: the
// nearest caller whose number of calls does not grow steeply itself.

#include "bench/scale/Blame.h"
#include "bench/scale/Fit.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;
using namespace slotbench;

static constexpr size_t kMaxCauses = 5;
/// A function with a smaller share of the steep cost is not reported.
static constexpr double kLeastShareOfCause = 0.05;
/// A loop with no symbol is named after a callee only if the callee has this
/// share of the loop's cost.
static constexpr double kLeastShareOfCallee = 0.1;

std::string slotbench::shortenFunctionName(StringRef name) {
  constexpr StringLiteral anonymous = "(anonymous namespace)::";
  std::string text;
  for (unsigned depth = 0; !name.empty();) {
    if (name.consume_front(anonymous))
      continue;
    char c = name.front();
    name = name.drop_front();
    // The brackets in `operator<` and `operator()` belong to the name.
    bool isInOperator = depth == 0 &&
                        StringRef(text).rtrim("<>(-=").ends_with("operator") &&
                        !(c == '(' && text.back() != 'r');
    if (!isInOperator && StringRef("<([").contains(c))
      ++depth;
    else if (depth && StringRef(">)]").contains(c))
      --depth;
    else if (depth == 0)
      text += c;
  }
  // What is left is "RETURN-TYPE NAME const".
  StringRef words = StringRef(text).trim();
  for (StringRef suffix : {"&", " ", " const"})
    words.consume_back(suffix);
  size_t space = words.take_front(words.find("operator")).rfind(' ');
  return words.substr(space + 1).str();
}

static bool isUnnamed(StringRef name) { return name.contains("+0x"); }

/// Whether `name` is a container, an algorithm or a walk. Those do what their
/// caller asks, so they say little about a cause.
static bool isGeneric(StringRef name) {
  std::string shortName = shortenFunctionName(name);
  StringRef plain = shortName;
  bool isTemplate = name.take_front(name.find('(')).contains('<');
  return plain.starts_with("std::") || plain.starts_with("__") ||
         plain == "mlir::detail::walk" ||
         (isTemplate &&
          (plain.starts_with("llvm::") || plain.starts_with("mlir::detail::")));
}

static bool isInformative(StringRef name) {
  return !isUnnamed(name) && !isGeneric(name);
}

/// Whether `name` is the code that starts a pass, in MLIR or in the worker.
static bool isDriver(StringRef name) {
  return name.contains("OpToOpPassAdaptor::") ||
         name.starts_with("mlir::PassManager::") ||
         name.starts_with("slotbench::countSteps(") ||
         name.contains("Promoter::promote()") ||
         name.contains("Promoter::runStep(");
}

namespace {

class CallPathFinder {
public:
  CallPathFinder(const CallGraph &graph, ArrayRef<double> sizes)
      : graph(graph), sizes(sizes) {}

  /// Returns `function` and then its chain of callers, up to the pass.
  std::vector<StringRef> findPath(StringRef function) const;
  /// The position on `path` of the function that holds the loop, or of the
  /// nearest caller if that is a container, an algorithm or a walk.
  size_t findLoop(ArrayRef<StringRef> path, double limit) const;

private:
  /// How far the last value lies above the line through the two before it.
  double excessOf(ArrayRef<double> values) const {
    size_t last = sizes.size() - 1;
    double slope = (values[last - 1] - values[last - 2]) /
                   (sizes[last - 1] - sizes[last - 2]);
    return values[last] - values[last - 1] -
           slope * (sizes[last] - sizes[last - 1]);
  }
  const auto &callersOf(StringRef function) const {
    return graph.functions.at(function.str()).callers;
  }

  const CallGraph &graph;
  ArrayRef<double> sizes;
};

} // namespace

/// Searches the callers depth first, trying the call whose cost is furthest
/// above linear growth first. It skips recursive calls and linear ones.
std::vector<StringRef> CallPathFinder::findPath(StringRef function) const {
  std::vector<StringRef> path = {function}, longest = path;
  StringSet<> seen = {function};
  while (!path.empty()) {
    StringRef best;
    double most = 0;
    for (const auto &[caller, call] : callersOf(path.back()))
      if (double excess = excessOf(call.instructions);
          excess > most && !seen.contains(caller))
        std::tie(best, most) = std::pair(StringRef(caller), excess);
    if (best.empty()) {
      path.pop_back();
      continue;
    }
    if (isDriver(best))
      return path;
    seen.insert(best);
    path.push_back(best);
    if (path.size() > longest.size())
      longest = path;
  }
  return longest;
}

size_t CallPathFinder::findLoop(ArrayRef<StringRef> path, double limit) const {
  size_t loop = 0;
  for (; loop + 1 < path.size(); ++loop) {
    const Series &calls = callersOf(path[loop]).at(path[loop + 1].str()).count;
    std::optional<Term> term = fitTerm(sizes, calls);
    if (std::max(fitExponent(sizes, calls), term ? term->exponent : 0) <= limit)
      break;
  }
  while (loop + 1 < path.size() && isGeneric(path[loop]))
    ++loop;
  return loop;
}

/// Returns the informative names among `callers`, outermost first. "..." stands
/// for functions that have no symbol.
static std::vector<std::string> describeCallers(ArrayRef<StringRef> callers) {
  std::vector<std::string> names;
  for (StringRef caller : reverse(callers))
    if (isInformative(caller))
      names.push_back(shortenFunctionName(caller));
    else if (!names.empty() && names.back() != "..." && isUnnamed(caller))
      names.emplace_back("...");
  return names;
}

namespace {

/// The steep functions that one loop calls.
struct Loop {
  /// The function that holds the loop, and its callers.
  std::vector<StringRef> path;
  double exponent = 0, instructions = 0;
  /// The steep cost, by the first callee that has a symbol and is not generic.
  MapVector<StringRef, double> callees;
};

} // namespace

/// A loop in code with no symbols takes the name of the callee that has most of
/// its cost, or else of its nearest named caller.
static Cause describeLoop(const Loop &loop) {
  std::string holder = shortenFunctionName(loop.path.front());
  Cause cause = {holder, loop.exponent, loop.instructions,
                 describeCallers(ArrayRef(loop.path).drop_front())};
  if (!isUnnamed(holder))
    return cause;
  if (!cause.callers.empty() && cause.callers.back() == "...")
    cause.callers.pop_back();
  const auto *callee = max_element(loop.callees, less_second());
  if (callee != loop.callees.end() &&
      callee->second >= loop.instructions * kLeastShareOfCallee) {
    cause.name = shortenFunctionName(callee->first);
    cause.callers.push_back(holder);
  } else if (!cause.callers.empty()) {
    cause.name = holder + " under " + cause.callers.back();
  }
  return cause;
}

std::vector<Cause> slotbench::findCauses(const CallGraph &graph,
                                         ArrayRef<double> sizes,
                                         ArrayRef<SteepFunction> steep,
                                         double limit) {
  std::vector<SteepFunction> heaviest = steep;
  stable_sort(heaviest, [](const SteepFunction &a, const SteepFunction &b) {
    return a.term.cost > b.term.cost;
  });
  CallPathFinder finder(graph, sizes);
  MapVector<StringRef, Loop> loops;
  double whole = 0;
  for (const SteepFunction &function : heaviest) {
    std::vector<StringRef> path = finder.findPath(function.name);
    size_t holder = finder.findLoop(path, limit);
    Loop &loop = loops[path[holder]];
    if (loop.path.empty())
      loop = {ArrayRef(path).drop_front(holder), function.term.exponent};
    loop.instructions += function.term.cost;
    whole += function.term.cost;
    auto inside = reverse(ArrayRef(path).take_front(holder));
    if (auto callee = find_if(inside, isInformative); callee != inside.end())
      loop.callees[*callee] += function.term.cost;
  }

  std::vector<Cause> causes;
  for (const Loop &loop : make_second_range(loops))
    if (loop.instructions >= whole * kLeastShareOfCause)
      causes.push_back(describeLoop(loop));
  stable_sort(causes, [](const Cause &a, const Cause &b) {
    return a.instructions > b.instructions;
  });
  causes.resize(std::min(causes.size(), kMaxCauses));
  return causes;
}
