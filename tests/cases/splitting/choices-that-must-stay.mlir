// A select may choose a null address, and a store comes between a join and its load. Neither load can move.
// SLOTS-LEFT: 2
llvm.func @select(%c: i1, %outside: !llvm.ptr) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %x = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.store %one, %x : i32, !llvm.ptr
  %p = llvm.select %c, %x, %outside : i1, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}
llvm.func @join(%c: i1, %outside: !llvm.ptr, %v: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %x = llvm.alloca %one x i32 : (i32) -> !llvm.ptr
  llvm.cond_br %c, ^join(%x : !llvm.ptr), ^else
^else:
  llvm.br ^join(%outside : !llvm.ptr)
^join(%p: !llvm.ptr):
  llvm.store %v, %x : i32, !llvm.ptr
  %r = llvm.load %p : !llvm.ptr -> i32
  llvm.return %r : i32
}
