// Blocks are laid out against the order in which they run, and one slot escapes between its accesses.
// SLOTS-LEFT: 1
// MAIN-RETURNS: 12
llvm.func @set(%p: !llvm.ptr) {
  %nine = llvm.mlir.constant(9 : i32) : i32
  llvm.store %nine, %p : i32, !llvm.ptr
  llvm.return
}
llvm.func @main() -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %three = llvm.mlir.constant(3 : i32) : i32
  %kept = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  %gone = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.br ^first
^last:
  %a = llvm.load %kept : !llvm.ptr -> i32
  %b = llvm.load %gone : !llvm.ptr -> i32
  %sum = llvm.add %a, %b : i32
  llvm.return %sum : i32
^second:
  llvm.call @set(%kept) : (!llvm.ptr) -> ()
  llvm.br ^last
^first:
  llvm.store %three, %kept : i32, !llvm.ptr
  llvm.store %three, %gone : i32, !llvm.ptr
  llvm.br ^second
}
