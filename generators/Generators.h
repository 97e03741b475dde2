// The table of families, and the call that writes a family's program as MLIR
// text. A family is a generator of one pattern of IR, at any size.
//
// Every program of a family in the table terminates, reads no unwritten slot,
// and has two entry points: `@checksum(i32, i32) -> i32`, whose arguments steer
// the control flow, and `@main() -> i32`, which calls `@checksum` with fixed
// arguments.

#ifndef SLOTBENCH_GENERATORS_GENERATORS_H
#define SLOTBENCH_GENERATORS_GENERATORS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace slotbench {
namespace gen {
class Program;
} // namespace gen

/// The name of a generated program's entry point that takes arguments.
inline constexpr llvm::StringLiteral kChecksumFunction = "checksum";

/// The largest value of `--slots`, which sets the size of a program.
inline constexpr uint64_t kMaxSlots = 10'000'000;
/// The largest product of the size and the parameters that multiply it.
inline constexpr uint64_t kMaxScaledSize = 100'000'000;
/// The deepest nest of regions. MLIR's parser, printer and verifier recurse on
/// regions, and this many fit in the default stack of 8 MiB.
inline constexpr uint64_t kMaxRegionDepth = 1024;

/// Whether slots are `llvm.alloca` or `memref.alloca`.
enum class SlotDialect : uint8_t { LLVM, MemRef };

llvm::StringRef dialectName(SlotDialect dialect);
llvm::Expected<SlotDialect> parseDialect(llvm::StringRef name);

/// Whether a family's control flow is blocks alone, or has region ops.
enum class ControlFlow : uint8_t { CFG, SCF };

/// A parameter of a family, which `--set` can change.
struct Parameter {
  llvm::StringRef name;
  llvm::StringRef help;
  uint64_t defaultValue = 0;
  uint64_t min = 0;
  uint64_t max = kMaxSlots;
  /// Whether the program grows as the size times this parameter's value.
  bool multipliesSize = false;
};

/// Parameter values by name. One that is absent has its default.
using Settings = std::map<std::string, uint64_t>;

/// Parses each `KEY=VALUE`. A later value for a key replaces an earlier one.
llvm::Expected<Settings> parseSettings(llvm::ArrayRef<std::string> assignments);

/// A generator of one pattern of IR.
struct Family {
  llvm::StringRef name;
  llvm::StringRef summary;
  ControlFlow controlFlow = ControlFlow::CFG;
  /// Whether it can be written with `memref.alloca`. Every family can be
  /// written with `llvm.alloca`.
  bool hasMemRefForm = true;
  /// What the size, `--slots`, counts. A family that has only a few slots at
  /// any size counts something else, such as joins.
  llvm::StringRef sizeUnit = "slots";
  /// The least size at which the family can write its pattern. Smaller sizes
  /// are rounded up to this one.
  uint64_t minSlots = 1;
  /// A pass pipeline that must run before promotion, or nothing.
  llvm::StringRef setupPipeline;
  std::vector<Parameter> parameters;
  void (*emit)(gen::Program &) = nullptr;

  bool supports(SlotDialect dialect) const {
    return dialect == SlotDialect::LLVM || hasMemRefForm;
  }
  /// Returns null if the family has no such parameter.
  const Parameter *findParameter(llvm::StringRef parameterName) const;
};

llvm::ArrayRef<Family> getFamilies();

/// The family name of the random programs. They are not in the table, since the
/// amount of IR in them changes with the seed, which makes them unfit as a
/// benchmark.
inline constexpr llvm::StringLiteral kRandomFamily = "random";
/// The parameter that gives random programs ops of a test dialect, which only
/// `slotbench check` can parse.
inline constexpr llvm::StringLiteral kForeignSetting = "foreign";

/// Returns the family of this name, which is in the table or is one of the two
/// unlisted families, `random` and `motif`. The error for an unknown name lists
/// the families in the table.
llvm::Expected<const Family &> findFamily(llvm::StringRef name);

/// A request for a program. Equal requests give the same text on every
/// platform.
struct ProgramSpec {
  std::string family;
  uint64_t slots = 64;
  uint64_t seed = 1;
  SlotDialect dialect = SlotDialect::LLVM;
  Settings settings;
};

/// Fails exactly when `generate` would, without the cost of generating.
llvm::Error validate(const ProgramSpec &spec);

/// Writes the program, or nothing at all if `spec` is not valid.
llvm::Error generate(const ProgramSpec &spec, llvm::raw_ostream &out);

} // namespace slotbench

#endif // SLOTBENCH_GENERATORS_GENERATORS_H
