// A memmove shifts an array onto itself, so every element is read before any is written.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
// MAIN-RETURNS: 2
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %len = llvm.mlir.constant(8 : i64) : i64
  %a = llvm.alloca %one x !llvm.array<3 x i32> : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %a[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %third = llvm.getelementptr %a[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %one, %a : i32, !llvm.ptr
  llvm.store %two, %second : i32, !llvm.ptr
  "llvm.intr.memmove"(%second, %a, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %third : !llvm.ptr -> i32
  llvm.return %r : i32
}
