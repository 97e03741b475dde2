// No layout says where the i64 lies. Accesses by field need none, but one by byte offset does.
// SLOTS-LEFT: 2
// SPLIT-LEFT: 1
// SPLIT: llvm.func @by_field
// SPLIT-NOT: llvm.alloca
// SPLIT: llvm.func @by_offset
!record = !llvm.struct<(i32, i64)>
llvm.func @by_field(%x: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !record : (i32) -> !llvm.ptr
  %field = llvm.getelementptr %s[0, 1] : (!llvm.ptr) -> !llvm.ptr, !record
  llvm.store %one, %s : i32, !llvm.ptr
  llvm.store %x, %field : i64, !llvm.ptr
  %r = llvm.load %field : !llvm.ptr -> i64
  llvm.return %r : i64
}
llvm.func @by_offset(%x: i64) -> i64 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %s = llvm.alloca %one x !record : (i32) -> !llvm.ptr
  %field = llvm.getelementptr %s[0, 1] : (!llvm.ptr) -> !llvm.ptr, !record
  %guess = llvm.getelementptr %s[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %field : i64, !llvm.ptr
  %r = llvm.load %guess : !llvm.ptr -> i64
  llvm.return %r : i64
}
