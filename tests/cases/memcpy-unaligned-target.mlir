// A copy out of a slot becomes a store, with only the alignment that the copy promised.
// SLOTS-LEFT: 0
// CHECK: llvm.store %arg0, %arg1 {alignment = 1 : i64}
// CHECK: llvm.store %arg0, %arg2 {alignment = 4 : i64}
llvm.func @spill(%v: vector<4xi32>, %any: !llvm.ptr, %word: !llvm.ptr) {
  %n = llvm.mlir.constant(1 : i32) : i32
  %len = llvm.mlir.constant(16 : i64) : i64
  %lanes = llvm.alloca %n x vector<4xi32> : (i32) -> !llvm.ptr
  llvm.store %v, %lanes : vector<4xi32>, !llvm.ptr
  "llvm.intr.memmove"(%any, %lanes, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy"(%word, %lanes, %len) <{arg_attrs = [{llvm.align = 4 : i64}, {llvm.align = 16 : i64}, {}], isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
