// All but one word of a megabyte is only copied, so that part stays in memory as one copy.
// SLOTS-LEFT: 1
// SPLIT: llvm.array<1048560 x i8>
// SPLIT-COUNT-2: llvm.intr.memcpy
// SPLIT-NOT: llvm.intr.memcpy
llvm.func @patch(%from: !llvm.ptr, %to: !llvm.ptr, %x: i128) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %len = llvm.mlir.constant(1048576 : i64) : i64
  %buffer = llvm.alloca %one x !llvm.array<1048576 x i8> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%buffer, %from, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.store %x, %buffer : i128, !llvm.ptr
  "llvm.intr.memcpy"(%to, %buffer, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
