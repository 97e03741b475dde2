// A struct is stored whole, has a field replaced, and is loaded whole.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
// MAIN-RETURNS: 7
!record = !llvm.struct<(i8, array<2 x i32>)>
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %seven = llvm.mlir.constant(7 : i32) : i32
  %zero = llvm.mlir.zero : !record
  %s = llvm.alloca %one x !record : (i32) -> !llvm.ptr
  llvm.store %zero, %s : !record, !llvm.ptr
  %last = llvm.getelementptr %s[0, 1, %one] : (!llvm.ptr, i32) -> !llvm.ptr, !record
  llvm.store %seven, %last : i32, !llvm.ptr
  %whole = llvm.load %s : !llvm.ptr -> !record
  %a = llvm.extractvalue %whole[1, 0] : !record
  %b = llvm.extractvalue %whole[1, 1] : !record
  %r = llvm.add %a, %b : i32
  llvm.return %r : i32
}
