// Copies reach a padded slot through views of it, so neither its value nor its padding may be dropped.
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
  %first = llvm.getelementptr %pair[0, 0] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i8, i32)>
  %again = llvm.bitcast %first : !llvm.ptr to !llvm.ptr
  "llvm.intr.memcpy"(%first, %in, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  "llvm.intr.memcpy"(%out, %again, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %r = llvm.load %out : !llvm.ptr -> i32
  llvm.return %r : i32
}
