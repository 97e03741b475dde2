// The table of targets, and C's rules for the layout of aggregates.

#include "generators/random/Target.h"
#include "generators/random/Scalars.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace slotbench::gen {

unsigned Target::sizeOf(Type type) const {
  return isPointer(type) ? pointerSize : gen::sizeOf(type);
}

Target pickTarget(Random &random) {
  constexpr Target x86 = {
      R"(llvm.data_layout = "e-m:e-i64:64-i128:128-n8:16:32:64-S128")"};
  constexpr Target targets[] = {
      {},
      {},
      {},
      x86,
      x86,
      {R"(llvm.data_layout = "E-m:e-i64:64-n32:64")", /*isBigEndian=*/true},
      {R"(dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big", )"
       "i64 = dense<64> : vector<2xi64>>",
       /*isBigEndian=*/true},
      {.attributes = R"(llvm.data_layout = "e-p:32:32-f64:32:64-n8:16:32")",
       .pointerSize = 4,
       .wideAlignment = 4},
      {.attributes = R"(llvm.data_layout = "e-p5:32:32-i64:64-S32-A5")",
       .stackPointer = "!llvm.ptr<5>"},
      {.attributes = R"(llvm.data_layout = "e-i64:64-ni:10")",
       .nonIntegralPointer = "!llvm.ptr<10>"},
  };
  return random.pick(targets);
}

TypeLayout layOutScalar(Type type, const Target &target) {
  unsigned size = target.sizeOf(type);
  unsigned alignment = type == i64 || type == f64 ? target.wideAlignment : size;
  return {type.str(), size, alignment, {{type}}};
}

/// Adds the fields of `member` to `whole`, whose `type` must be set already.
static void addMember(TypeLayout &whole, const TypeLayout &member,
                      unsigned index, unsigned alignment) {
  unsigned offset = alignTo(whole.size, alignment);
  for (Field field : member.fields) {
    field.offset += offset;
    field.path.insert(field.path.begin(), {whole.type, index});
    whole.fields.push_back(std::move(field));
  }
  whole.size = offset + member.size;
  whole.alignment = std::max(whole.alignment, alignment);
}

TypeLayout layOutArray(const TypeLayout &element, unsigned count) {
  TypeLayout array = {formatv("!llvm.array<{0} x {1}>", count, element.type)};
  for (unsigned index = 0; index < count; ++index)
    addMember(array, element, index, element.alignment);
  return array;
}

TypeLayout layOutStruct(ArrayRef<TypeLayout> members, bool isPacked) {
  auto types =
      map_range(members, [](const TypeLayout &member) { return member.type; });
  TypeLayout record = {formatv("!llvm.struct<{0}({1})>",
                               isPacked ? "packed " : "", join(types, ", "))};
  for (auto [index, member] : enumerate(members))
    addMember(record, member, index, isPacked ? 1 : member.alignment);
  record.size = alignTo(record.size, record.alignment);
  return record;
}

} // namespace slotbench::gen
