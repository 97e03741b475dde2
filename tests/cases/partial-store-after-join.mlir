// A narrow store keeps the other bytes, so it needs the merged value though nothing loads before it.
// SLOTS-LEFT: 0
// MAIN-RETURNS: 131077
llvm.func @patch(%flag: i1) -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %first = llvm.mlir.constant(65536 : i32) : i32
  %second = llvm.mlir.constant(131072 : i32) : i32
  %low = llvm.mlir.constant(5 : i16) : i16
  %word = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.store %first, %word : i32, !llvm.ptr
  llvm.cond_br %flag, ^set, ^join
^set:
  llvm.store %second, %word : i32, !llvm.ptr
  llvm.br ^join
^join:
  llvm.store %low, %word : i16, !llvm.ptr
  %r = llvm.load %word : !llvm.ptr -> i32
  llvm.return %r : i32
}
llvm.func @main() -> i32 {
  %t = llvm.mlir.constant(true) : i1
  %r = llvm.call @patch(%t) : (i1) -> i32
  llvm.return %r : i32
}
