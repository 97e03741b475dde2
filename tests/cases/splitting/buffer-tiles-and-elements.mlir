// A matrix is written whole, then by a tile and by an element, and one of its rows is read.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
// MAIN-RETURNS: 147
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %hundred = arith.constant 100 : i32
  %all = arith.constant dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]> : vector<3x3xi32>
  %tile = arith.constant dense<[[10, 20], [30, 40]]> : vector<2x2xi32>
  %matrix = memref.alloca() : memref<3x3xi32>
  vector.transfer_write %all, %matrix[%c0, %c0] : vector<3x3xi32>, memref<3x3xi32>
  vector.transfer_write %tile, %matrix[%c1, %c1] : vector<2x2xi32>, memref<3x3xi32>
  memref.store %hundred, %matrix[%c2, %c1] : memref<3x3xi32>
  %row = vector.load %matrix[%c2, %c0] : memref<3x3xi32>, vector<3xi32>
  %r = vector.reduction <add>, %row : vector<3xi32> into i32
  return %r : i32
}
