// If-else statements that update the fields of structs and arrays. Nothing can
// be promoted until SROA has split them. The size is the number of slots after
// that.

#include "generators/families/Families.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace slotbench::gen {

constexpr Parameter kFieldsParameter{.name = "fields",
                                     .help = "fields of each aggregate",
                                     .defaultValue = 4,
                                     .min = 1,
                                     .max = 64};

static std::string aggregateType(bool isArray, size_t fields) {
  if (isArray)
    return llvm::formatv("!llvm.array<{0} x i32>", fields);
  return llvm::formatv("!llvm.struct<({0})>",
                       llvm::join(std::vector<Type>(fields, i32), ", "));
}

static void emit(Program &program) {
  uint64_t width = program.get(kFieldsParameter);
  std::vector<std::string> types;
  for (uint64_t first = 0; first < program.size(); first += width)
    types.push_back(aggregateType(types.size() % 2 != 0,
                                  std::min(width, program.size() - first)));
  program.beginFunction();
  std::vector<Slot> wholes =
      program.allocateAll(std::vector<Type>(types.begin(), types.end()));

  std::vector<Slot> fields;
  for (uint64_t index = 0; index < program.size(); ++index) {
    fields.push_back(emitMember(program, wholes[index / width], index % width));
    program.assign(fields.back(), program.freshValue());
  }
  for (Slots group : groupsOf(fields, width))
    emitDiamond(program, group, fields);
  program.endFunction(program.checksum(fields));
}

Family aggregates() {
  return {.name = "aggregates",
          .summary = "structs and arrays that SROA must split first",
          .hasMemRefForm = false,
          .setupPipeline = "sroa",
          .parameters = {kFieldsParameter},
          .emit = emit};
}

} // namespace slotbench::gen
