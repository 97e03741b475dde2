// A slot's address and one from outside meet at a join, after which both fields are loaded.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
// MAIN-RETURNS: 13
llvm.mlir.global internal @other(dense<[4, 6]> : tensor<2xi32>) : !llvm.array<2 x i32>
llvm.func @sum(%c: i1, %outside: !llvm.ptr) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %two = llvm.mlir.constant(2 : i32) : i32
  %pair = llvm.alloca %one x !llvm.array<2 x i32> : (i32) -> !llvm.ptr
  %second = llvm.getelementptr %pair[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %one, %pair : i32, !llvm.ptr
  llvm.store %two, %second : i32, !llvm.ptr
  llvm.cond_br %c, ^join(%pair : !llvm.ptr), ^else
^else:
  llvm.br ^join(%outside : !llvm.ptr)
^join(%p: !llvm.ptr):
  %next = llvm.getelementptr %p[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %a = llvm.load %p : !llvm.ptr -> i32
  %b = llvm.load %next : !llvm.ptr -> i32
  %r = llvm.add %a, %b : i32
  llvm.return %r : i32
}
llvm.func @main() -> i32 {
  %yes = llvm.mlir.constant(true) : i1
  %no = llvm.mlir.constant(false) : i1
  %null = llvm.mlir.zero : !llvm.ptr
  %other = llvm.mlir.addressof @other : !llvm.ptr
  %a = llvm.call @sum(%yes, %null) : (i1, !llvm.ptr) -> i32
  %b = llvm.call @sum(%no, %other) : (i1, !llvm.ptr) -> i32
  %r = llvm.add %a, %b : i32
  llvm.return %r : i32
}
