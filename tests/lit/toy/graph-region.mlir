// Order means nothing in a graph region, so a slot that is allocated or accessed
// in one stays. A region with order inside it is promoted as usual.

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

// CHECK-LABEL: func @allocated_inside
// CHECK: toy.cells
// CHECK: toy.get
// CHECK: toy.set
func.func @allocated_inside(%x: i32) {
  "toy.graph"() ({
    %cell = "toy.cells"() : () -> !toy.cell
    %seen = "toy.get"(%cell) : (!toy.cell) -> i32
    "toy.set"(%x, %cell) : (i32, !toy.cell) -> ()
  }) : () -> ()
  return
}

// CHECK-LABEL: func @read_inside
// CHECK: toy.cells
// CHECK: toy.set
// CHECK: toy.get
func.func @read_inside(%x: i32) {
  %cell = "toy.cells"() : () -> !toy.cell
  "toy.set"(%x, %cell) : (i32, !toy.cell) -> ()
  "toy.graph"() ({
    %seen = "toy.get"(%cell) : (!toy.cell) -> i32
  }) : () -> ()
  return
}

func.func private @use(i32)

// CHECK-LABEL: func @ordered_inside
// CHECK-NOT: toy.cells
// CHECK: call @use(%arg0)
func.func @ordered_inside(%x: i32) {
  "toy.graph"() ({
    "toy.twice"() ({
      %cell = "toy.cells"() : () -> !toy.cell
      "toy.set"(%x, %cell) : (i32, !toy.cell) -> ()
      %seen = "toy.get"(%cell) : (!toy.cell) -> i32
      func.call @use(%seen) : (i32) -> ()
      "toy.yield"() : () -> ()
    }) : () -> ()
  }) : () -> ()
  return
}
