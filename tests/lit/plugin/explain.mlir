// With explain=true, each slot that stays gets a remark at the op that keeps it.

// RUN: %opt %s --pass-pipeline='builtin.module(slot-promote{explain=true})' \
// RUN:   --verify-diagnostics -o /dev/null
// RUN: sed 's/expected-/quiet-/' %s > %t.mlir
// RUN: %opt %t.mlir --pass-pipeline='builtin.module(slot-promote{variant=batched explain=true})' \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --check-prefix=BATCHED
// RUN: %opt %t.mlir --pass-pipeline='builtin.module(slot-promote)' -o /dev/null 2>&1 | count 0
// RUN: %opt %t.mlir --pass-pipeline='builtin.module(slot-promote{variant=fused-sroa explain=true})' \
// RUN:   -o /dev/null 2>&1 | FileCheck %s --check-prefix=SPLIT --implicit-check-not='only a part'

llvm.func @keep(!llvm.ptr)

llvm.func @uses(%x: i64) {
  %one = llvm.mlir.constant(1 : i32) : i32
  // expected-note @below {{the slot is allocated here}}
  %escapes = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  // expected-remark @below {{slot stays: its address escapes to this op}}
  llvm.call @keep(%escapes) : (!llvm.ptr) -> ()
  // expected-note @below {{the slot is allocated here}}
  %watched = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  // expected-remark @below {{this access is volatile}}
  llvm.store volatile %x, %watched : i64, !llvm.ptr
  // expected-note @below {{the slot is allocated here}}
  %narrow = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  // expected-remark @below {{the type of this access cannot be converted}}
  llvm.store %x, %narrow : i64, !llvm.ptr
  llvm.br ^later
^later:
  // expected-remark @below {{its dialect does not offer it for promotion}}
  %late = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.call @keep(%late) : (!llvm.ptr) -> ()
  llvm.return
}

func.func @regions(%x: i32, %flag: i1) {
  // expected-note @below {{the slot is allocated here}}
  %shared = memref.alloca() : memref<i32>
  // expected-remark @below {{it is written inside this op, which cannot yield its value}}
  scf.forall (%i) in (8) {
    memref.store %x, %shared[] : memref<i32>
  }
  %chosen = memref.alloca() : memref<i32>
  // BATCHED: .mlir:[[@LINE+1]]:3: remark: slot stays: this variant does not promote through this op
  scf.if %flag {
    memref.store %x, %chosen[] : memref<i32>
  }
  return
}

func.func @edges(%flag: i1, %x: index) -> index {
  // expected-note @below {{the slot is allocated here}}
  %size = memref.alloca() : memref<index>
  cf.cond_br %flag, ^set, ^out
^set:
  memref.store %x, %size[] : memref<index>
  // expected-remark @below {{this branch cannot pass a value of its type}}
  llvm.br ^out
^out:
  %result = memref.load %size[] : memref<index>
  return %result : index
}

llvm.func @parts(%i: i64, %x: i32, %out: !llvm.ptr, %flag: i1) -> i1 {
  %one = llvm.mlir.constant(1 : i32) : i32
  // expected-note @below {{the slot is allocated here}}
  %pair = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  // expected-remark @below {{this op accesses only a part of it}}
  llvm.store %x, %pair : i32, !llvm.ptr
  // expected-note @below {{the slot is allocated here}}
  %word = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  %somewhere = llvm.getelementptr %word[%i] : (!llvm.ptr, i64) -> !llvm.ptr, i8
  // SPLIT: .mlir:[[@LINE+2]]:3: remark: slot stays: this op accesses it at an offset that is not a known constant
  // expected-remark @below {{this op accesses it at an offset that is not a known constant}}
  llvm.store %x, %somewhere : i32, !llvm.ptr
  // expected-note @below {{the slot is allocated here}}
  %published = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  // expected-remark @below {{its address is stored to memory}}
  llvm.store %published, %out : !llvm.ptr, !llvm.ptr
  // expected-note @below {{the slot is allocated here}}
  %compared = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  // expected-remark @below {{this op needs its address}}
  %same = llvm.icmp "eq" %compared, %out : !llvm.ptr
  llvm.return %same : i1
}

func.func @buffers(%x: i32) {
  // expected-remark @below {{it is in memory that other threads share}}
  %shared = memref.alloca() : memref<i32, #gpu.address_space<workgroup>>
  // expected-note @below {{the slot is allocated here}}
  %counter = memref.alloca() : memref<i32>
  // expected-remark @below {{this op accesses memory in a way that cannot be promoted}}
  %old = memref.atomic_rmw addi %x, %counter[] : (i32, memref<i32>) -> i32
  return
}
