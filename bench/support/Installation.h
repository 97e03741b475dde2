// Where the parts of slotbench are. A build folder and an installation have the
// same layout under their prefix, so either can be moved or named by `@DIR`.

#ifndef SLOTBENCH_SUPPORT_INSTALLATION_H
#define SLOTBENCH_SUPPORT_INSTALLATION_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <string>

namespace slotbench {

/// The release, such as `1.2.0`.
llvm::StringRef getVersion();

/// The Python that has matplotlib and Jinja, as found when this was built.
llvm::StringRef getPython();

/// The folder with the libraries of the LLVM that this was built against.
llvm::StringRef getLLVMLibraryFolder();

/// One build folder or installation of slotbench. All its paths are absolute.
class Installation {
public:
  /// Returns the installation whose `bin` folder holds the running program.
  static const Installation &current();

  /// Returns the installation in `folder`, which is an install prefix, a build
  /// folder, or a checkout that has `build` in it.
  static llvm::Expected<Installation> at(llvm::StringRef folder);

  llvm::StringRef getPrefix() const { return prefix; }

  std::string getSuitesFolder() const { return path("share/slotbench/suites"); }
  std::string getCorpusFolder() const { return path("share/slotbench/corpus"); }
  std::string getShapesFolder() const { return path("share/slotbench/shapes"); }
  std::string getRenderer() const {
    return path("share/slotbench/render_template.py");
  }
  std::string getDrawingPackage() const {
    return path("share/slotbench/slotbench_draw");
  }

private:
  explicit Installation(llvm::StringRef prefix) : prefix(prefix) {}

  std::string path(const llvm::Twine &relative) const {
    return (prefix + "/" + relative).str();
  }

  std::string prefix;
};

/// The path of a program such as `slotbench-worker` under `prefix`, or in the
/// current installation if that is empty. Fails if it is not there.
llvm::Expected<std::string> findProgram(llvm::StringRef name,
                                        llvm::StringRef prefix = "");

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_INSTALLATION_H
