// A memset has a known length only once the slot that holds the length has been promoted.
// SLOTS-LEFT: 0
// MAIN-RETURNS: 33686018
llvm.func @main() -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %byte = llvm.mlir.constant(2 : i8) : i8
  %four = llvm.mlir.constant(4 : i64) : i64
  %word = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %size = llvm.alloca %n x i64 : (i32) -> !llvm.ptr
  llvm.store %four, %size : i64, !llvm.ptr
  %len = llvm.load %size : !llvm.ptr -> i64
  "llvm.intr.memset"(%word, %byte, %len) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %r = llvm.load %word : !llvm.ptr -> i32
  llvm.return %r : i32
}
