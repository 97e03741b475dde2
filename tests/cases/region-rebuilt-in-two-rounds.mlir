// An if without an else is rebuilt for one slot, and again for another that the first has freed.
// SLOTS-LEFT: 0
// MAIN-RETURNS: 1202
func.func @pick(%flag: i1) -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %five = llvm.mlir.constant(5 : i32) : i32
  %seven = llvm.mlir.constant(7 : i32) : i32
  %late = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %early = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %holder = llvm.alloca %n x !llvm.ptr : (i32) -> !llvm.ptr
  llvm.store %late, %holder : !llvm.ptr, !llvm.ptr
  llvm.store %n, %late : i32, !llvm.ptr
  llvm.store %n, %early : i32, !llvm.ptr
  scf.if %flag {
    %p = llvm.load %holder : !llvm.ptr -> !llvm.ptr
    llvm.store %five, %p : i32, !llvm.ptr
    llvm.store %seven, %early : i32, !llvm.ptr
  }
  %a = llvm.load %late : !llvm.ptr -> i32
  %b = llvm.load %early : !llvm.ptr -> i32
  %r = llvm.add %a, %b : i32
  return %r : i32
}
func.func @main() -> i32 {
  %t = arith.constant true
  %f = arith.constant false
  %hundred = arith.constant 100 : i32
  %a = call @pick(%t) : (i1) -> i32
  %b = call @pick(%f) : (i1) -> i32
  %high = arith.muli %a, %hundred : i32
  %r = arith.addi %high, %b : i32
  return %r : i32
}
