// If-else statements that update the fields of one very wide struct. An SROA
// that visits every field at each access takes quadratic time on them.

#include "generators/families/Families.h"

#include "llvm/ADT/StringExtras.h"

namespace slotbench::gen {

static void emit(Program &program) {
  program.line("!wide = !llvm.struct<(",
               llvm::join(std::vector<Type>(program.size(), i32), ", "), ")>");
  program.beginFunction();
  Slot whole = program.allocate("!wide");
  std::vector<Slot> fields;
  for (uint64_t index = 0; index < program.size(); ++index) {
    fields.push_back(emitMember(program, whole, index));
    program.assign(fields.back(), program.freshValue());
  }
  program.random.shuffle(fields);
  for (Slots group : groupsOf(fields, 4))
    emitDiamond(program, group, fields);
  program.endFunction(program.checksum(fields));
}

Family wideStruct() {
  return {.name = "wide-struct",
          .summary = "one struct with very many fields",
          .hasMemRefForm = false,
          .sizeUnit = "fields",
          .emit = emit};
}

} // namespace slotbench::gen
