// The splitting (SROA) that the promoter `fused-sroa` adds to `fused`. It cuts
// allocations into pieces, each of which becomes one SSA value. The cuts follow
// the ranges that are accessed, and not the declared type.
//
// A *field* is a range that an op accesses as one value. Every end of a field
// is a *cut*, unless it lies inside a vector or inside a value that cannot be
// converted to bytes. Fields *spread* along copies, so that both sides are cut
// alike and a copy moves whole pieces. For example:
//
//     a, b: 16 bytes           a: [0,4) i32, [4,8), [8,16) ptr
//     store i32 to a+0
//     store ptr to a+8
//     copy 16 bytes, a to b    b: the same three pieces, by spreading
//     load ptr from b+8        gives the stored pointer itself
//
// All four ops are removed. An access that spans pieces, such as an i64 over
// two i32s, is put together from them. A piece stays in memory if it has a
// volatile access or is too large for a value, and the other pieces are still
// promoted.

#ifndef SLOTBENCH_FUSED_SPLITTER_H
#define SLOTBENCH_FUSED_SPLITTER_H

#include "src/fused/Plan.h"

#include "llvm/ADT/IntervalTree.h"

namespace slotbench {

class Splitter {
public:
  explicit Splitter(BodyPlan &plan) : plan(plan) {}

  /// Finds the fields of the allocations in `group`, which are connected by
  /// copies.
  void findFields(llvm::ArrayRef<Candidate *> group);

  /// Cuts `candidate`, which is in the last group given to `findFields`, into
  /// pieces.
  Refusal cut(Candidate &candidate);

private:
  using CopyTree = llvm::IntervalTree<uint32_t, const Use *>;
  struct Member {
    llvm::SmallVector<Field, 0> fields;
    /// Its copies from and to members of the group.
    llvm::SmallVector<const Use *, 2> copies;
    /// The same copies, indexed by range. Null if they are few.
    std::unique_ptr<CopyTree> tree;
    /// How many more steps may be spent on this allocation. If it falls below
    /// zero, the allocation is not split.
    int64_t budget;
  };

  void addOwnFields(Candidate &candidate);
  void addField(Candidate &candidate, Field field);
  void spread(Candidate &candidate, Field field);
  void spreadAlong(const Use &copy, Field field);
  void makePieces(Candidate &candidate, llvm::SmallVectorImpl<Field> &fields);

  BodyPlan &plan;
  CopyTree::Allocator treeAllocator;
  llvm::SmallVector<Member, 0> members;
  llvm::DenseSet<std::tuple<uint64_t, uint32_t, mlir::Type>> known;
  llvm::SmallVector<std::pair<Candidate *, Field>> toSpread;
  llvm::SmallVector<Field> scratch;
  llvm::SmallVector<uint32_t> cuts;
};

} // namespace slotbench

#endif // SLOTBENCH_FUSED_SPLITTER_H
