// A load at the head of a very long chain of uses. A promoter that follows the
// uses of a slot's users by recursion runs out of stack.

#include "generators/families/Families.h"

namespace slotbench::gen {

constexpr Parameter kVariablesParameter{.name = "variables",
                                        .help = "slots that feed the chain",
                                        .defaultValue = 1,
                                        .min = 1};

static void emit(Program &program) {
  program.beginFunction();
  std::vector<Slot> slots =
      program.declareAll(program.get(kVariablesParameter));
  std::vector<OpName> links(program.size(), ops::add);
  std::fill_n(links.begin(), links.size() / 2, ops::bitXor);
  program.random.shuffle(links);

  Value value = program.checksum(slots);
  for (OpName link : links)
    value = program.binary(link, value, program.input);
  program.assign(slots.front(), value);
  program.endFunction(program.load(slots.front()));
}

Family useChain() {
  return {.name = "use-chain",
          .summary = "one load feeding a very long chain",
          .sizeUnit = "links",
          .parameters = {kVariablesParameter},
          .emit = emit};
}

} // namespace slotbench::gen
