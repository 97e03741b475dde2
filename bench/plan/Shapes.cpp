// Finds the shapes among the installed files.

#include "bench/plan/Shapes.h"
#include "bench/support/Errors.h"
#include "bench/support/Files.h"
#include "bench/support/Installation.h"

#include "llvm/Support/Path.h"

using namespace llvm;
using namespace slotbench;

static constexpr StringLiteral kExtension = ".mlir.j2";

static std::string pathOfShape(StringRef name) {
  return (Installation::current().getShapesFolder() + "/" + name + kExtension)
      .str();
}

std::vector<std::string> slotbench::shapeNames() {
  return listFileStems(Installation::current().getShapesFolder(), kExtension);
}

Expected<Workload> slotbench::shapeWorkload(StringRef name) {
  std::vector<std::string> names = shapeNames();
  if (!is_contained(names, name))
    return unknownName("shape", name, names);
  return Workload{.name = name.str(), .path = pathOfShape(name)};
}

StringRef slotbench::shapeOfPath(StringRef path) {
  StringRef name = sys::path::filename(path);
  return name.consume_back(kExtension) && path == pathOfShape(name) ? name : "";
}

Expected<std::string> slotbench::summarizeShape(StringRef name) {
  auto file = readFile(pathOfShape(name), /*maxBytes=*/1 << 20);
  if (!file)
    return file.takeError();
  return (*file)->getBuffer().split('\n').first.trim("{#-} ").str();
}
