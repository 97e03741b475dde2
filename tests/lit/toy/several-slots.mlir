// An allocator with several slots is replaced as each is promoted, and a slot
// that must stay does not hold up the ones after it.

// DEFINE: %{variant} = fused
// DEFINE: %{check} = %opt --load-dialect-plugin=%lib/libToyDialect.so %s \
// DEFINE:   --pass-pipeline='builtin.module(slot-promote{variant=%{variant}})' | FileCheck %s
// RUN: %{check}
// REDEFINE: %{variant} = region-aware
// RUN: %{check}
// REDEFINE: %{variant} = batched
// RUN: %{check}
// REDEFINE: %{variant} = batched-uncached
// RUN: %{check}
// REDEFINE: %{variant} = pattern-per-allocator
// RUN: %{check}
// REDEFINE: %{variant} = pattern-per-scope
// RUN: %{check}

func.func private @keep(!toy.cell)

// CHECK-LABEL: func @three
// CHECK-SAME: %[[X:[^:]*]]: i32, %[[Y:[^:]*]]: i32
// CHECK-NEXT: %[[CELL:.*]] = "toy.cells"() : () -> !toy.cell
// CHECK-NEXT: call @keep(%[[CELL]])
// CHECK-NEXT: cf.cond_br %{{.*}}, ^bb1, ^bb2(%[[X]] : i32)
// CHECK: cf.br ^bb2(%[[Y]] : i32)
// CHECK: ^bb2(%[[MERGED:.*]]: i32)
// CHECK-NEXT: return %[[MERGED]], %[[Y]]
func.func @three(%x: i32, %y: i32, %flag: i1) -> (i32, i32) {
  %a, %kept, %b = "toy.cells"() : () -> (!toy.cell, !toy.cell, !toy.cell)
  call @keep(%kept) : (!toy.cell) -> ()
  "toy.set"(%x, %a) : (i32, !toy.cell) -> ()
  "toy.set"(%y, %b) : (i32, !toy.cell) -> ()
  cf.cond_br %flag, ^copy, ^out
^copy:
  %moved = "toy.get"(%b) : (!toy.cell) -> i32
  "toy.set"(%moved, %a) : (i32, !toy.cell) -> ()
  cf.br ^out
^out:
  %first = "toy.get"(%a) : (!toy.cell) -> i32
  %second = "toy.get"(%b) : (!toy.cell) -> i32
  return %first, %second : i32, i32
}
