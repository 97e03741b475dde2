// fused-sroa splits the slots of a dialect without a model by its hooks.

// RUN: %opt --load-dialect-plugin=%lib/libToyDialect.so %s \
// RUN:   --pass-pipeline='builtin.module(slot-promote{variant=fused-sroa})' | FileCheck %s

// CHECK-LABEL: func @swap
// CHECK-NEXT: return %arg1, %arg0
func.func @swap(%a: i32, %b: i32) -> (i32, i32) {
  %pair = "toy.pair"() : () -> !toy.cell
  %first = "toy.half"(%pair) {second = false} : (!toy.cell) -> !toy.cell
  %second = "toy.half"(%pair) {second = true} : (!toy.cell) -> !toy.cell
  "toy.set"(%a, %first) : (i32, !toy.cell) -> ()
  "toy.set"(%b, %second) : (i32, !toy.cell) -> ()
  %x = "toy.get"(%second) : (!toy.cell) -> i32
  %y = "toy.get"(%first) : (!toy.cell) -> i32
  return %x, %y : i32, i32
}

func.func private @keep(!toy.cell)

// CHECK-LABEL: func @escapes
// CHECK-NEXT: toy.pair
func.func @escapes() {
  %pair = "toy.pair"() : () -> !toy.cell
  call @keep(%pair) : (!toy.cell) -> ()
  return
}
