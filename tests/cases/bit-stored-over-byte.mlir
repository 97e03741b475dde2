// A one-bit store changes its whole byte, which a masked insert would not.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
llvm.func @flag(%old: i8, %bit: i1) -> i8 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %byte = llvm.alloca %n x i8 : (i32) -> !llvm.ptr
  llvm.store %old, %byte : i8, !llvm.ptr
  llvm.store %bit, %byte : i1, !llvm.ptr
  %r = llvm.load %byte : !llvm.ptr -> i8
  llvm.return %r : i8
}
