// Works out which part of a source variable each piece of an allocation holds,
// from the debug records that give the variable's address. A piece is a range
// of the allocation that becomes one SSA value. A DWARF expression on an
// address means something else on a value, so each expression is taken apart
// and built again.

#include "src/dialects/llvm/Memory.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/BinaryFormat/Dwarf.h"

using namespace mlir;
using namespace slotbench;
using namespace slotbench::llvm_dialect;
namespace dwarf = llvm::dwarf;
using Element = LLVM::DIExpressionElemAttr;

namespace {

/// Where a variable, or one fragment of it, lies in an allocation.
struct Variable {
  uint64_t offset, size;
  /// If not empty, these compute the variable from the bytes at `offset`.
  SmallVector<Element, 2> operations;
  /// The DW_OP_LLVM_fragment of the record's expression, or null.
  Element fragment;
};

} // namespace

/// Returns the size of a source type, or 0 if its debug information has none.
static uint64_t getSizeInBits(LLVM::DITypeAttr type) {
  // Typedefs and qualifiers have the size of the type that they name.
  while (auto derived = dyn_cast_if_present<LLVM::DIDerivedTypeAttr>(type)) {
    if (derived.getSizeInBits() != 0)
      return derived.getSizeInBits();
    type = derived.getBaseType();
  }
  if (!type)
    return 0;
  return llvm::TypeSwitch<Attribute, uint64_t>(type)
      .Case<LLVM::DIBasicTypeAttr, LLVM::DICompositeTypeAttr,
            LLVM::DIStringTypeAttr>(
          [](auto sized) { return sized.getSizeInBits(); })
      .Default([](Attribute) { return 0; });
}

/// Returns where the variable of `record` lies, if the record's operand points
/// to `offset`. Returns nothing if its expression is not understood. The
/// variable then has no location, which is better than a wrong one.
template <typename Record>
static std::optional<Variable> locate(Record record, uint64_t offset,
                                      const Allocation &allocation,
                                      uint64_t pointerSize) {
  ArrayRef<Element> rest = record.getLocationExpr().getOperations();
  auto startsWith = [&](std::initializer_list<unsigned> opcodes) {
    return llvm::equal(rest.take_front(opcodes.size()), opcodes,
                       [](Element element, unsigned opcode) {
                         return element.getOpcode() == opcode;
                       });
  };
  Variable variable;
  if (!rest.empty() && rest.back().getOpcode() == dwarf::DW_OP_LLVM_fragment &&
      rest.back().getArguments().size() == 2)
    variable.fragment = rest.consume_back();
  // GPU targets name the address space of the variable in this way.
  if (startsWith({dwarf::DW_OP_constu, dwarf::DW_OP_swap, dwarf::DW_OP_xderef}))
    rest = rest.drop_front(3);
  while (startsWith({dwarf::DW_OP_plus_uconst}) &&
         !rest.front().getArguments().empty())
    offset += rest.consume_front().getArguments().front();

  // The expression of a declaration computes the variable's address. That of a
  // value record computes its value, so it must have a DW_OP_deref.
  constexpr bool isDeclaration = std::is_same_v<Record, LLVM::DbgDeclareOp>;
  if (!isDeclaration || !rest.empty()) {
    if (!startsWith({dwarf::DW_OP_deref}))
      return std::nullopt;
    llvm::append_range(variable.operations, rest.drop_front());
    if (isDeclaration)
      variable.operations.push_back(rest.front());
  }
  if (offset >= allocation.size)
    return std::nullopt;

  uint64_t bits = variable.fragment
                      ? variable.fragment.getArguments()[1]
                      : getSizeInBits(record.getVarInfo().getType());
  variable.offset = offset;
  variable.size = !variable.operations.empty() ? pointerSize
                  : bits > 0                   ? llvm::divideCeil(bits, 8)
                                               : allocation.size - offset;
  variable.size = std::min<uint64_t>(variable.size, UINT32_MAX / 2);
  return variable;
}

/// The expression for the bytes from `begin` to `end` of `variable`.
static Attribute getExpression(MLIRContext *context, const Variable &variable,
                               uint64_t begin, uint64_t end) {
  SmallVector<Element, 2> operations = variable.operations;
  if (end - begin < variable.size) {
    uint64_t base = variable.fragment ? variable.fragment.getArguments()[0] : 0;
    operations.push_back(Element::get(context, dwarf::DW_OP_LLVM_fragment,
                                      {base + begin * 8, (end - begin) * 8}));
  } else if (variable.fragment) {
    operations.push_back(variable.fragment);
  }
  return LLVM::DIExpressionAttr::get(context, operations);
}

void Memory::addDescriptions(Allocation &allocation) {
  MLIRContext *context = scope->getContext();
  uint64_t pointerSize =
      getLayout().get(LLVM::LLVMPointerType::get(context)).size;
  // A use list starts at the newest use, so reversing it gives program order.
  for (auto [operand, address] : llvm::reverse(allocation.variables)) {
    Operation *record = operand->getOwner();
    if (!address.isKnown() || address.offset < 0)
      continue;
    std::optional<Variable> variable =
        isa<LLVM::DbgDeclareOp>(record)
            ? locate(cast<LLVM::DbgDeclareOp>(record), address.offset,
                     allocation, pointerSize)
            : locate(cast<LLVM::DbgValueOp>(record), address.offset, allocation,
                     pointerSize);
    if (!variable)
      continue;
    // A type without a fixed size is promoted whole, and counts as having size
    // 1.
    if (!getLayout().get(allocation.slot.elemType).isSized)
      variable->size = 1;

    uint32_t first = variable->offset, last = first + variable->size;
    for (Piece &piece : allocation.getPieces(first, last)) {
      uint32_t begin = std::max(first, piece.offset);
      uint32_t end = std::min(last, piece.getEnd());
      if (variable->operations.empty() || end - begin == variable->size)
        piece.descriptions.push_back(
            {record,
             getExpression(context, *variable, begin - first, end - first),
             begin - piece.offset, end - begin});
    }
  }
}
