// Has Callgrind write a profile of each step (usually one pass) of a pipeline.

#include "bench/worker/CountSteps.h"
#include "bench/ir/LargeStack.h"
#include "bench/support/Errors.h"

#include <valgrind/callgrind.h>

#include <iostream>

using namespace llvm;
using namespace slotbench;

Expected<std::vector<uint64_t>>
slotbench::countSteps(Promoter &promoter, ArrayRef<std::string> steps) {
  std::vector<uint64_t> sizes;
  for (auto [index, name] : enumerate(steps)) {
    CALLGRIND_ZERO_STATS;
    Error error = promoter.runStep(index);
    CALLGRIND_DUMP_STATS_AT(name.c_str());
    if (error)
      return error;
    sizes.push_back(promoter.count().elements);
  }
  return sizes;
}

static Error serveModule(const VariantSpec &variant, StringRef bytes,
                         mlir::MLIRContext &context, raw_ostream &answer) {
  Expected<OwnedModule> module =
      parseModule(bytes, InputFormat::Mlir, "<stdin>", context);
  if (!module)
    return module.takeError();
  uint64_t inputSize = countIr(**module).elements;
  CreatedPromoter promoter =
      createPromoter(variant, **module, [&] { return std::move(*module); });
  if (!promoter)
    return promoter.takeError();
  std::vector<std::string> steps = (*promoter)->splitIntoSteps();
  (*promoter)->reset();
  // Starting instrumentation discards all the code that Valgrind has
  // translated, so it is never stopped again. Later starts then do nothing.
  CALLGRIND_START_INSTRUMENTATION;
  Expected<std::vector<uint64_t>> sizes = countSteps(**promoter, steps);
  if (!sizes)
    return sizes.takeError();
  answer << inputSize;
  for (uint64_t size : *sizes)
    answer << ' ' << size;
  answer << '\n';
  answer.flush();
  return Error::success();
}

Error slotbench::serveCounts(const VariantSpec &variant,
                             const mlir::DialectRegistry &registry,
                             raw_ostream &answer) {
  auto &context =
      *new mlir::MLIRContext(registry, mlir::MLIRContext::Threading::DISABLED);
  std::optional<Error> outcome;
  // The whole loop runs on the large stack, since a switch of stacks during
  // counting would confuse Callgrind's record of the calls.
  onLargeStack([&] {
    for (size_t length = 0; std::cin >> length && std::cin.ignore();) {
      std::string bytes(length, '\0');
      std::cin.read(bytes.data(), std::streamsize(length));
      if (Error error = serveModule(variant, bytes, context, answer)) {
        outcome = std::move(error);
        return;
      }
    }
  });
  return outcome ? std::move(*outcome) : Error::success();
}
