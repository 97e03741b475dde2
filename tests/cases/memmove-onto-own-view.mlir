// A move from a view of the slot onto the slot would leave a load of the view behind.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
llvm.func @stir(%x: i32) -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %len = llvm.mlir.constant(4 : i64) : i64
  %word = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %view = llvm.bitcast %word : !llvm.ptr to !llvm.ptr
  llvm.store %x, %word : i32, !llvm.ptr
  "llvm.intr.memmove"(%word, %view, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %word : !llvm.ptr -> i32
  llvm.return %r : i32
}
