// The machines that random programs are written for, and the layout of
// aggregates on them.

#ifndef SLOTBENCH_GENERATORS_RANDOM_TARGET_H
#define SLOTBENCH_GENERATORS_RANDOM_TARGET_H

#include "generators/emit/Program.h"

namespace slotbench::gen {

struct Target {
  /// The attributes of the module, which hold its data layout. Without any, the
  /// program must suit every common 64-bit machine.
  llvm::StringRef attributes;
  bool isBigEndian = false;
  unsigned pointerSize = 8;
  /// The alignment of an i64 and of an f64.
  unsigned wideAlignment = 8;
  /// The type of the result of an `llvm.alloca`.
  Type stackPointer = pointerType;
  /// The target's non-integral pointer type, if it has one. The bits of such a
  /// pointer may change, as under a garbage collector.
  Type nonIntegralPointer;

  /// Returns the size of `type` in bytes, like `gen::sizeOf`, but knows
  /// pointers too.
  unsigned sizeOf(Type type) const;
};

Target pickTarget(Random &random);

/// A scalar or a vector inside a value of some type.
struct Field {
  /// One level of nesting: an aggregate type, and the index of the member that
  /// holds the field.
  struct Step {
    std::string container;
    unsigned index;
  };

  Type type;
  unsigned offset = 0;
  /// The steps from the whole value to the field. Empty if the value is no
  /// aggregate.
  llvm::SmallVector<Step, 2> path;
};

/// A type, and where its fields lie on a target.
struct TypeLayout {
  std::string type;
  unsigned size = 0, alignment = 1;
  std::vector<Field> fields;
};

TypeLayout layOutScalar(Type type, const Target &target);
TypeLayout layOutArray(const TypeLayout &element, unsigned count);
TypeLayout layOutStruct(llvm::ArrayRef<TypeLayout> members, bool isPacked);

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_RANDOM_TARGET_H
