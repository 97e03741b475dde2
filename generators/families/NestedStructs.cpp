// If-else statements that update the fields of deeply nested structs, with a
// `getelementptr` for each level. An SROA that splits one level in each round
// visits the inner accesses again and again.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kDepthParameter{.name = "depth",
                                    .help = "levels in each nest",
                                    .defaultValue = 32,
                                    .min = 1,
                                    .max = kMaxRegionDepth};

static void emit(Program &program) {
  uint64_t depth = std::min(program.get(kDepthParameter), program.size());
  // A struct at level n holds an i32, and a struct at level n - 1.
  std::vector<std::string> types;
  for (uint64_t level = 0; level < depth; ++level) {
    std::string inner = level == 0 ? "" : ", " + types.back();
    types.push_back("!level" + std::to_string(level));
    program.line(types.back(), " = !llvm.struct<(i32", inner, ")>");
  }
  program.beginFunction();
  std::vector<Slot> fields;
  while (fields.size() < program.size()) {
    uint64_t level = std::min(depth, program.size() - fields.size()) - 1;
    for (Slot whole = program.allocate(types[level]);;
         whole = emitMember(program, whole, 1, types[--level])) {
      fields.push_back(emitMember(program, whole, 0));
      program.assign(fields.back(), program.freshValue());
      if (level == 0)
        break;
    }
  }
  for (Slots group : groupsOf(fields, 4))
    emitDiamond(program, group, fields);
  program.endFunction(program.checksum(fields));
}

Family nestedStructs() {
  return {.name = "nested-structs",
          .summary = "structs nested deeply, with a field at each level",
          .hasMemRefForm = false,
          .sizeUnit = "fields",
          .parameters = {kDepthParameter},
          .emit = emit};
}

} // namespace slotbench::gen
