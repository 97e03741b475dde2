// Bytes pass through a padded struct, a one-bit array and a memmove between slots, and all must arrive.
// SLOTS-LEFT: 0
// MAIN-RETURNS: 1432778632
llvm.mlir.global internal @from(1234605616436508552 : i64) : i64
llvm.mlir.global internal @to(0 : i64) : i64
llvm.func @main() -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %len = llvm.mlir.constant(8 : i64) : i64
  %in = llvm.mlir.addressof @from : !llvm.ptr
  %out = llvm.mlir.addressof @to : !llvm.ptr
  %pair = llvm.alloca %n x !llvm.struct<(i8, i32)> : (i32) -> !llvm.ptr
  %bits = llvm.alloca %n x !llvm.array<8 x i1> : (i32) -> !llvm.ptr
  %nested = llvm.alloca %n x !llvm.array<2 x struct<(i8, i16)>> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%pair, %in, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memmove"(%bits, %pair, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy.inline"(%nested, %bits) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()
  "llvm.intr.memcpy"(%out, %nested, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %out : !llvm.ptr -> i32
  llvm.return %r : i32
}
