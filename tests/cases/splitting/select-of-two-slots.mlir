// A load goes through a select of two slot addresses, as an inlined max by reference leaves it.
// SLOTS-LEFT: 2
// SPLIT-LEFT: 0
// MAIN-RETURNS: 0
llvm.func @main() -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %x = llvm.mlir.constant(3 : i32) : i32
  %y = llvm.mlir.constant(9 : i32) : i32
  %a = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %b = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %a : i32, !llvm.ptr
  llvm.store %y, %b : i32, !llvm.ptr
  %less = llvm.icmp "slt" %x, %y : i32
  %p = llvm.select %less, %b, %a : i1, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  %d = llvm.sub %r, %y : i32
  llvm.return %d : i32
}
