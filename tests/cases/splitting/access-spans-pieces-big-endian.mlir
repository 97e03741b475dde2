// Two fields are read as one integer, as a calling convention does, on a big-endian target.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
// FOLDS-TO: ret i64 4294967298
module attributes {llvm.data_layout = "E-m:e-i64:64-n32:64"} {
llvm.func @pack() -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %pair = llvm.alloca %one x !llvm.struct<(i32, i32)> : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %pair[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %one, %pair : i32, !llvm.ptr
  llvm.store %two, %second : i32, !llvm.ptr
  %r = llvm.load %pair : !llvm.ptr -> i64
  llvm.return %r : i64
}
}
