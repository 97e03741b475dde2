// A buffer is written as a vector by the affine dialect, and one of its elements is read.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
// MAIN-RETURNS: 3
func.func @main() -> i32 {
  %two = arith.constant 2 : i32
  %lanes = vector.broadcast %two : i32 to vector<2xi32>
  %ones = arith.constant dense<[0, 1]> : vector<2xi32>
  %sum = arith.addi %lanes, %ones : vector<2xi32>
  %buffer = memref.alloca() : memref<4xi32>
  affine.vector_store %sum, %buffer[2] : memref<4xi32>, vector<2xi32>
  %r = affine.load %buffer[3] : memref<4xi32>
  return %r : i32
}
