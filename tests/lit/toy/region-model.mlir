// A region op from another project carries slots once it has a model.

// DEFINE: %{variant} = fused
// DEFINE: %{check} = %opt --load-dialect-plugin=%lib/libToyDialect.so %s \
// DEFINE:   --pass-pipeline='builtin.module(slot-promote{variant=%{variant}})' | FileCheck %s
// RUN: %{check}
// REDEFINE: %{variant} = region-aware
// RUN: %{check}

// CHECK-LABEL: func @square_twice
// CHECK-NEXT: %[[END:.*]] = "toy.twice"(%arg0) ({
// CHECK-NEXT: ^bb0(%[[NOW:.*]]: i32):
// CHECK-NEXT: %[[NEXT:.*]] = arith.muli %[[NOW]], %arg1
// CHECK-NEXT: "toy.yield"(%[[NEXT]])
// CHECK: return %[[END]]
func.func @square_twice(%x: i32, %y: i32) -> i32 {
  %product, %factor = "toy.cells"() : () -> (!toy.cell, !toy.cell)
  "toy.set"(%x, %product) : (i32, !toy.cell) -> ()
  "toy.set"(%y, %factor) : (i32, !toy.cell) -> ()
  "toy.twice"() ({
    %now = "toy.get"(%product) : (!toy.cell) -> i32
    %by = "toy.get"(%factor) : (!toy.cell) -> i32
    %next = arith.muli %now, %by : i32
    "toy.set"(%next, %product) : (i32, !toy.cell) -> ()
    "toy.yield"() : () -> ()
  }) : () -> ()
  %end = "toy.get"(%product) : (!toy.cell) -> i32
  return %end : i32
}
