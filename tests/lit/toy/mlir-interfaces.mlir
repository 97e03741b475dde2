// Views and region ops that have only MLIR's own interfaces.

// REQUIRES: mlir-region-interface
// DEFINE: %{variant} = fused
// DEFINE: %{check} = %opt --load-dialect-plugin=%lib/libToyDialect.so %s \
// DEFINE:   --pass-pipeline='builtin.module(slot-promote{variant=%{variant}})' | FileCheck %s
// RUN: %{check}
// REDEFINE: %{variant} = fused-sroa
// RUN: %{check}

// CHECK-LABEL: func @view
// CHECK-NOT: toy.
// CHECK: arith.subi %{{.*}}, %arg0
// CHECK: %[[STORED:.*]] = arith.subi %{{.*}}, %arg1
// CHECK-NOT: toy.
// CHECK: return %{{.*}}, %[[STORED]]
func.func @view(%a: i32, %b: i32) -> (i32, i32) {
  %x = "toy.var"(%a) : (i32) -> !toy.cell
  %view = "toy.negated"(%x) : (!toy.cell) -> !toy.cell
  %first = "toy.get"(%view) : (!toy.cell) -> i32
  "toy.set"(%b, %view) : (i32, !toy.cell) -> ()
  %second = "toy.get"(%x) : (!toy.cell) -> i32
  return %first, %second : i32, i32
}

// CHECK-LABEL: func @view_of_a_memref
// CHECK-NOT: memref
// CHECK: %[[SEEN:.*]] = arith.subi %{{.*}}, %arg0
// CHECK-NEXT: return %[[SEEN]]
func.func @view_of_a_memref(%a: i32) -> i32 {
  %x = memref.alloca() : memref<i32>
  %view = "toy.negated"(%x) : (memref<i32>) -> memref<i32>
  memref.store %a, %x[] : memref<i32>
  %r = memref.load %view[] : memref<i32>
  return %r : i32
}

// Two slots cross the op, one of them in an op of ours inside it, and a third is
// only read.
// CHECK-LABEL: func @region
// CHECK-NEXT: %[[OUT:.*]]:2 = "toy.thrice"(%arg1, %arg2)
// CHECK-NEXT: ^bb0(%[[X:.*]]: i32, %[[Y:.*]]: i32)
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %[[X]], %arg2
// CHECK-NEXT: %[[NEXT:.*]] = scf.if %arg0
// CHECK-NEXT: scf.yield %[[SUM]]
// CHECK: scf.yield %[[Y]]
// CHECK: "toy.yield"(%[[SUM]], %[[NEXT]])
// CHECK: return %[[OUT]]#0, %[[OUT]]#1
func.func @region(%c: i1, %a: i32, %b: i32) -> (i32, i32) {
  %x = memref.alloca() : memref<i32>
  %y = "toy.var"(%b) : (i32) -> !toy.cell
  %step = "toy.var"(%b) : (i32) -> !toy.cell
  memref.store %a, %x[] : memref<i32>
  "toy.thrice"() ({
    %old = memref.load %x[] : memref<i32>
    %more = "toy.get"(%step) : (!toy.cell) -> i32
    %sum = arith.addi %old, %more : i32
    memref.store %sum, %x[] : memref<i32>
    scf.if %c {
      "toy.set"(%sum, %y) : (i32, !toy.cell) -> ()
    }
    "toy.yield"() : () -> ()
  }) : () -> ()
  %first = memref.load %x[] : memref<i32>
  %second = "toy.get"(%y) : (!toy.cell) -> i32
  return %first, %second : i32, i32
}

// CHECK-LABEL: func @nested_regions
// CHECK-NEXT: %[[LOOP:.*]] = scf.for {{.*}} iter_args(%[[TRIP:.*]] = %arg1)
// CHECK-NEXT: %[[OUTER:.*]] = "toy.thrice"(%[[TRIP]])
// CHECK-NEXT: ^bb0(%[[A:.*]]: i32)
// CHECK-NEXT: %[[INNER:.*]] = "toy.thrice"(%[[A]])
// CHECK-NEXT: ^bb0(%[[B:.*]]: i32)
// CHECK-NEXT: %[[SUM:.*]] = arith.addi %[[B]], %[[B]]
// CHECK-NEXT: "toy.yield"(%[[SUM]])
// CHECK: "toy.yield"(%[[INNER]])
// CHECK: scf.yield %[[OUTER]]
// CHECK: return %[[LOOP]]
func.func @nested_regions(%n: index, %a: i32) -> i32 {
  %x = "toy.var"(%a) : (i32) -> !toy.cell
  scf.for %i = %n to %n step %n {
    "toy.thrice"() ({
      "toy.thrice"() ({
        %old = "toy.get"(%x) : (!toy.cell) -> i32
        %sum = arith.addi %old, %old : i32
        "toy.set"(%sum, %x) : (i32, !toy.cell) -> ()
        "toy.yield"() : () -> ()
      }) : () -> ()
      "toy.yield"() : () -> ()
    }) : () -> ()
  }
  %r = "toy.get"(%x) : (!toy.cell) -> i32
  return %r : i32
}
