// An address is stored to a field, copied with its struct, loaded and written through.
// SLOTS-LEFT: 3
// SPLIT-LEFT: 0
// MAIN-RETURNS: 9
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %nine = llvm.mlir.constant(9 : i32) : i32
  %len = llvm.mlir.constant(16 : i64) : i64
  %x = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %a = llvm.alloca %one x !llvm.struct<(i32, ptr)> : (i32) -> !llvm.ptr
  %b = llvm.alloca %one x !llvm.struct<(i32, ptr)> : (i32) -> !llvm.ptr
  llvm.store %one, %x : i32, !llvm.ptr
  %in = llvm.getelementptr %a[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %in : !llvm.ptr, !llvm.ptr
  "llvm.intr.memcpy"(%b, %a, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %out = llvm.getelementptr %b[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %p = llvm.load %out : !llvm.ptr -> !llvm.ptr
  llvm.store %nine, %p : i32, !llvm.ptr
  %r = llvm.load %x : !llvm.ptr -> i32
  llvm.return %r : i32
}
