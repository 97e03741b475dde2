// Finds the shapes, the built-in Jinja templates of IR, in the installation.

#include "bench/plan/Shapes.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"
#include "bench/support/Installation.h"

#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

/// The path of each shape's template, NAME.mlir.j2 or NAME.ll.j2, by NAME.
static const std::map<std::string, std::string> &getShapePaths() {
  static const auto paths = [] {
    std::string folder = Installation::current().getShapesFolder();
    std::map<std::string, std::string> found;
    for (const std::string &file : listFileStems(folder, ".j2"))
      found[sys::path::stem(file).str()] = formatv("{0}/{1}.j2", folder, file);
    return found;
  }();
  return paths;
}

std::vector<std::string> slotbench::shapeNames() {
  auto names = make_first_range(getShapePaths());
  return {names.begin(), names.end()};
}

Expected<Workload> slotbench::shapeWorkload(StringRef name) {
  auto found = getShapePaths().find(name.str());
  if (found == getShapePaths().end())
    return unknownName("shape", name, shapeNames());
  return Workload{.name = found->first, .path = found->second};
}

StringRef slotbench::shapeOfPath(StringRef path) {
  for (const auto &[name, shapePath] : getShapePaths())
    if (path == shapePath)
      return name;
  return "";
}

Expected<std::string> slotbench::summarizeShape(StringRef name) {
  auto file = readFile(getShapePaths().at(name.str()), /*maxBytes=*/1 << 20);
  if (!file)
    return file.takeError();
  return (*file)->getBuffer().split('\n').first.trim("{#-} ").str();
}
