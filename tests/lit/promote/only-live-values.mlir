// fused adds no argument or result whose value nothing uses.

// RUN: %opt %s --pass-pipeline='builtin.module(slot-promote)' | FileCheck %s

// CHECK-LABEL: func @copied_to_a_dead_slot
// CHECK: ^bb2:
// CHECK-NEXT: return
func.func @copied_to_a_dead_slot(%flag: i1, %x: i32, %y: i32) {
  %a = memref.alloca() : memref<i32>
  %b = memref.alloca() : memref<i32>
  memref.store %x, %a[] : memref<i32>
  cf.cond_br %flag, ^set, ^join
^set:
  memref.store %y, %a[] : memref<i32>
  cf.br ^join
^join:
  %merged = memref.load %a[] : memref<i32>
  memref.store %merged, %b[] : memref<i32>
  return
}

func.func private @use(i32)

// CHECK-LABEL: func @written_before_each_read
// CHECK-NOT: iter_args
// CHECK: call @use(%arg1)
func.func @written_before_each_read(%n: index, %x: i32) {
  %a = memref.alloca() : memref<i32>
  affine.for %i = 0 to %n {
    memref.store %x, %a[] : memref<i32>
    %seen = memref.load %a[] : memref<i32>
    func.call @use(%seen) : (i32) -> ()
  }
  return
}

// The value leaves the condition, and need not come round again.
// CHECK-LABEL: func @one_channel_of_a_while
// CHECK: %[[END:.*]] = scf.while : () -> i32
// CHECK-NEXT: scf.condition(%arg0) %arg1
// CHECK: scf.yield{{$}}
// CHECK: return %[[END]]
func.func @one_channel_of_a_while(%more: i1, %x: i32) -> i32 {
  %a = memref.alloca() : memref<i32>
  scf.while : () -> () {
    memref.store %x, %a[] : memref<i32>
    scf.condition(%more)
  } do {
    scf.yield
  }
  %end = memref.load %a[] : memref<i32>
  return %end : i32
}

// CHECK-LABEL: func @lifetime_starts_each_turn
// CHECK: llvm.br ^bb1{{$}}
llvm.func @lifetime_starts_each_turn(%x: i1, %fill: i1) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x i1 : (i32) -> !llvm.ptr
  llvm.br ^top
^top:
  llvm.intr.lifetime.start %a : !llvm.ptr
  llvm.cond_br %fill, ^set, ^use
^set:
  llvm.store %x, %a : i1, !llvm.ptr
  llvm.br ^use
^use:
  %more = llvm.load %a : !llvm.ptr -> i1
  llvm.cond_br %more, ^top, ^out
^out:
  llvm.return
}

// A merge that is not needed does not need an edge that can carry it.
// CHECK-LABEL: func @dead_at_an_opaque_edge
// CHECK-NOT: memref.alloca
func.func @dead_at_an_opaque_edge(%state: !async.coro.state, %x: i32) {
  %a = memref.alloca() : memref<i32>
  async.coro.suspend %state, ^out, ^work, ^out
^work:
  memref.store %x, %a[] : memref<i32>
  cf.br ^out
^out:
  return
}
