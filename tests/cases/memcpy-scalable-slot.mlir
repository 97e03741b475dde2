// A copy into a scalable vector has no fixed size to be compared with.
// SLOTS-LEFT: 1
llvm.func @fill(%from: !llvm.ptr) -> vector<[4]xi32> {
  %n = llvm.mlir.constant(1 : i32) : i32
  %len = llvm.mlir.constant(16 : i64) : i64
  %lanes = llvm.alloca %n x vector<[4]xi32> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%lanes, %from, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %lanes : !llvm.ptr -> vector<[4]xi32>
  llvm.return %r : vector<[4]xi32>
}
