// The address that one join chooses is compared and then offered to the next, as nested calls of max leave it.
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
  llvm.store %eight, %b : i32, !llvm.ptr
  llvm.store %five, %c : i32, !llvm.ptr
  %first = llvm.icmp "slt" %one, %eight : i32
  llvm.cond_br %first, ^inner(%b : !llvm.ptr), ^inner(%a : !llvm.ptr)
^inner(%p: !llvm.ptr):
  %larger = llvm.load %p : !llvm.ptr -> i32
  %second = llvm.icmp "slt" %larger, %five : i32
  llvm.cond_br %second, ^outer(%c : !llvm.ptr), ^keep
^keep:
  llvm.br ^outer(%p : !llvm.ptr)
^outer(%q: !llvm.ptr):
  %r = llvm.load %q : !llvm.ptr -> i32
  llvm.return %r : i32
}
