// The layout rounds a vector of three up to four lanes, so a cast to an integer of that size would be invalid.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
// MAIN-RETURNS: 7
llvm.func @main() -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %v = llvm.mlir.constant(dense<[7, 8, 9]> : vector<3xi32>) : vector<3xi32>
  %lanes = llvm.alloca %n x vector<3xi32> : (i32) -> !llvm.ptr
  llvm.store %v, %lanes : vector<3xi32>, !llvm.ptr
  %r = llvm.load %lanes : !llvm.ptr -> i32
  llvm.return %r : i32
}
