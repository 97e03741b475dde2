// A load goes through a select of two selects, so no slot is an arm of the one that is loaded from.
// SLOTS-LEFT: 3
// SPLIT-LEFT: 0
// MAIN-RETURNS: 8
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %five = llvm.mlir.constant(5 : i32) : i32
  %eight = llvm.mlir.constant(8 : i32) : i32
  %a = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %b = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  %c = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %one, %a : i32, !llvm.ptr
  llvm.store %five, %c : i32, !llvm.ptr
  %yes = llvm.icmp "slt" %one, %five : i32
  %no = llvm.icmp "sgt" %one, %five : i32
  %left = llvm.select %no, %a, %b : i1, !llvm.ptr
  %right = llvm.select %yes, %c, %a : i1, !llvm.ptr
  %p = llvm.select %yes, %left, %right : i1, !llvm.ptr
  llvm.store %eight, %b : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}
