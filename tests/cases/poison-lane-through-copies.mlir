// A vector with one poison lane is copied through an integer slot and across a join, and the other lane must survive.
// SLOTS-LEFT: 0
// FOLDS-TO: ret i32 41
llvm.func @carry(%c: i1) -> i32 {
  %x = llvm.mlir.constant(41 : i32) : i32
  %one = llvm.mlir.constant(1 : i32) : i32
  %zero = llvm.mlir.constant(0 : i32) : i32
  %len = llvm.mlir.constant(8 : i64) : i64
  %blank = llvm.mlir.poison : vector<2xi32>
  %v = llvm.insertelement %x, %blank[%zero : i32] : vector<2xi32>
  %lanes = llvm.alloca %one x vector<2xi32> : (i32) -> !llvm.ptr
  %word = llvm.alloca %one x i64 : (i32) -> !llvm.ptr
  llvm.store %v, %lanes : vector<2xi32>, !llvm.ptr
  "llvm.intr.memcpy"(%word, %lanes, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.cond_br %c, ^again, ^join
^again:
  "llvm.intr.memcpy"(%word, %lanes, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.br ^join
^join:
  %r = llvm.load %word : !llvm.ptr -> i32
  llvm.return %r : i32
}
