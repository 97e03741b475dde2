// A dialect without a model is promoted wherever its hooks allow it.

// DEFINE: %{variant} = fused
// DEFINE: %{check} = %opt --load-dialect-plugin=%lib/libToyDialect.so %s \
// DEFINE:   --pass-pipeline='builtin.module(slot-promote{variant=%{variant}})' | FileCheck %s
// RUN: %{check}
// REDEFINE: %{variant} = fused-sroa
// RUN: %{check}
// REDEFINE: %{variant} = batched
// RUN: %{check}
// RUN: mlir-opt --load-dialect-plugin=%lib/libToyDialect.so %s \
// RUN:   --load-pass-plugin=%lib/libToyDialect.so \
// RUN:   --pass-pipeline='builtin.module(toy-listen{split=true})' | FileCheck %s

// CHECK-LABEL: func @access_that_only_frees
// CHECK-NEXT: return %arg0
func.func @access_that_only_frees(%a: i32) -> i32 {
  %x = "toy.cells"() : () -> !toy.cell
  "toy.set"(%a, %x) : (i32, !toy.cell) -> ()
  %r = "toy.get"(%x) : (!toy.cell) -> i32
  "toy.free"(%x) : (!toy.cell) -> ()
  return %r : i32
}

// The default value of %y is a load that promotion erases.
// CHECK-LABEL: func @default_is_an_operand
// CHECK: ^bb2(%[[MERGED:[0-9]+]]: i32)
// CHECK-NEXT: return %[[MERGED]]
func.func @default_is_an_operand(%c: i1, %a: i32, %b: i32) -> i32 {
  %x = "toy.var"(%a) : (i32) -> !toy.cell
  cf.cond_br %c, ^set, ^join
^set:
  "toy.set"(%b, %x) : (i32, !toy.cell) -> ()
  cf.br ^join
^join:
  %v = "toy.get"(%x) : (!toy.cell) -> i32
  %y = "toy.var"(%v) : (i32) -> !toy.cell
  %r = "toy.get"(%y) : (!toy.cell) -> i32
  return %r : i32
}

// A whole overwrite needs no merge, so the edge need not carry one.
// CHECK-LABEL: func @overwrite_after_opaque_edge
// CHECK-NOT: toy.cells
// CHECK: return %arg0
func.func @overwrite_after_opaque_edge(%a: i32, %b: i32) -> i32 {
  %x = "toy.cells"() : () -> !toy.cell
  "toy.jump"()[^set, ^join] : () -> ()
^set:
  "toy.set"(%b, %x) : (i32, !toy.cell) -> ()
  cf.br ^join
^join:
  "toy.set"(%a, %x) : (i32, !toy.cell) -> ()
  %r = "toy.get"(%x) : (!toy.cell) -> i32
  return %r : i32
}

// CHECK-LABEL: func @partial_store_after_opaque_edge
// CHECK-NEXT: toy.cells
// CHECK-NOT: arith
// CHECK: toy.set_low
func.func @partial_store_after_opaque_edge(%a: i32, %b: i32) -> i32 {
  %x = "toy.cells"() : () -> !toy.cell
  "toy.jump"()[^set, ^join] : () -> ()
^set:
  "toy.set"(%b, %x) : (i32, !toy.cell) -> ()
  cf.br ^join
^join:
  "toy.set_low"(%a, %x) : (i32, !toy.cell) -> ()
  %r = "toy.get"(%x) : (!toy.cell) -> i32
  return %r : i32
}

// CHECK-LABEL: func @partial_store_after_join
// CHECK: ^bb2(%[[MERGED:[0-9]+]]: i32)
// CHECK: arith.andi %[[MERGED]]
func.func @partial_store_after_join(%c: i1, %a: i32, %b: i32) -> i32 {
  %x = "toy.var"(%a) : (i32) -> !toy.cell
  cf.cond_br %c, ^set, ^join
^set:
  "toy.set"(%b, %x) : (i32, !toy.cell) -> ()
  cf.br ^join
^join:
  "toy.set_low"(%a, %x) : (i32, !toy.cell) -> ()
  %r = "toy.get"(%x) : (!toy.cell) -> i32
  return %r : i32
}

// CHECK-LABEL: func @hooked_access_to_a_memref
// CHECK-NEXT: return %arg0, %arg1
func.func @hooked_access_to_a_memref(%a: i32, %b: i32) -> (i32, i32) {
  %x = memref.alloca() : memref<i32>
  "toy.set"(%a, %x) : (i32, memref<i32>) -> ()
  %first = memref.load %x[] : memref<i32>
  memref.store %b, %x[] : memref<i32>
  %second = "toy.get"(%x) : (memref<i32>) -> i32
  return %first, %second : i32, i32
}

// CHECK-LABEL: func @llvm_access_to_a_hooked_slot
// CHECK-NEXT: %[[LOW:.*]] = llvm.trunc %arg0
// CHECK-NEXT: return %[[LOW]]
func.func @llvm_access_to_a_hooked_slot(%a: i32) -> i8 {
  %x = "toy.var"(%a) : (i32) -> !llvm.ptr
  %low = llvm.load %x : !llvm.ptr -> i8
  return %low : i8
}

// CHECK-LABEL: func @cell_held_in_a_slot
// CHECK-NEXT: return %arg0
func.func @cell_held_in_a_slot(%a: i32) -> i32 {
  %x = "toy.var"(%a) : (i32) -> !toy.cell
  %holder = "toy.var"(%x) : (!toy.cell) -> !toy.cell
  %again = "toy.get"(%holder) : (!toy.cell) -> !toy.cell
  %r = "toy.get"(%again) : (!toy.cell) -> i32
  return %r : i32
}
