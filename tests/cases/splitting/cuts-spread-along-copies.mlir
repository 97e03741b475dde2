// Only the ends of a chain of copies between byte arrays are accessed, and a pointer arrives as itself.
// SLOTS-LEFT: 2
// SPLIT-LEFT: 0
// SPLIT: llvm.func @pass
// SPLIT-NOT: llvm.ptrtoint
// SPLIT: ^bb2(%[[MERGED:[0-9]+]]: !llvm.ptr)
// SPLIT-NEXT: llvm.return %[[MERGED]]
llvm.func @pass(%c: i1, %p: !llvm.ptr, %q: !llvm.ptr) -> !llvm.ptr {
  %one = llvm.mlir.constant(1 : i32) : i32
  %len = llvm.mlir.constant(24 : i64) : i64
  %a = llvm.alloca %one x !llvm.array<24 x i8> : (i32) -> !llvm.ptr
  %b = llvm.alloca %one x !llvm.array<24 x i8> : (i32) -> !llvm.ptr
  %d = llvm.alloca %one x !llvm.array<24 x i8> : (i32) -> !llvm.ptr
  %in = llvm.getelementptr %a[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %p, %in : !llvm.ptr, !llvm.ptr
  "llvm.intr.memcpy"(%b, %a, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.cond_br %c, ^again, ^join
^again:
  llvm.store %q, %in : !llvm.ptr, !llvm.ptr
  "llvm.intr.memcpy"(%b, %a, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.br ^join
^join:
  "llvm.intr.memcpy"(%d, %b, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %out = llvm.getelementptr %d[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %r = llvm.load %out : !llvm.ptr -> !llvm.ptr
  llvm.return %r : !llvm.ptr
}
