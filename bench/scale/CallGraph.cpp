// Joins the profiles of several sizes, and folds the system's libraries into
// their callers.

#include "bench/scale/CallGraph.h"

#include "llvm/ADT/STLExtras.h"

using namespace llvm;
using namespace slotbench;

/// Whether `name` is left out of the counts. The cost of `malloc` depends on
/// the state of the heap, and that of binding a symbol is paid only once.
static bool isLeftOut(StringRef name) {
  return name.starts_with("_dl_runtime_resolve") ||
         name.starts_with("operator new") ||
         name.starts_with("operator delete") ||
         is_contained({"malloc", "calloc", "realloc", "free", "memalign",
                       "aligned_alloc", "posix_memalign"},
                      name);
}

static bool isSystemLibrary(StringRef object) {
  return any_of(
      ArrayRef<StringRef>{"libc.so", "libm.so", "libgcc_s.so", "ld-linux"},
      [&](StringRef name) { return object.starts_with(name); });
}

CallGraph slotbench::joinProfiles(ArrayRef<const Profile *> profiles) {
  CallGraph graph = {.total = Series(profiles.size())};
  auto add = [&](Series &series, size_t point, uint64_t count) {
    series.resize(profiles.size());
    series[point] += double(count);
  };
  for (auto [point, profile] : enumerate(profiles))
    for (const auto &[name, profiled] : profile->functions) {
      if (isLeftOut(name) || isSystemLibrary(profiled.object))
        continue;
      uint64_t own = profiled.instructions;
      for (const auto &[callee, call] : profiled.calls) {
        auto found = profile->functions.find(callee);
        if (isLeftOut(callee) || callee == name ||
            found == profile->functions.end())
          continue;
        if (isSystemLibrary(found->second.object)) {
          // A call with a count of zero began before the pass, like the call of
          // `main`. It includes the whole pass's cost, and so is left out.
          own += call.count ? call.instructions : 0;
          continue;
        }
        CallGraph::Call &edge = graph.functions[callee].callers[name];
        add(edge.count, point, call.count);
        add(edge.instructions, point, call.instructions);
      }
      add(graph.functions[name].instructions, point, own);
      add(graph.total, point, own);
    }
  for (CallGraph::Function &function : make_second_range(graph.functions))
    function.instructions.resize(profiles.size());
  return graph;
}
