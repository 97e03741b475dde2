// A small buffer is only ever read and written whole, as a vector. MLIR's main branch carries it as one vector value.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
// MAIN-RETURNS: 0
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %pad = arith.constant 0 : i32
  %want = arith.constant 80 : i32
  %start = arith.constant dense<[1, 2, 3, 4]> : vector<4xi32>
  %tile = memref.alloca() : memref<4xi32>
  vector.transfer_write %start, %tile[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  scf.for %i = %c0 to %c3 step %c1 {
    %v = vector.transfer_read %tile[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
    %w = arith.addi %v, %v : vector<4xi32>
    vector.transfer_write %w, %tile[%c0] {in_bounds = [true]} : vector<4xi32>, memref<4xi32>
  }
  %v = vector.transfer_read %tile[%c0], %pad {in_bounds = [true]} : memref<4xi32>, vector<4xi32>
  %r = vector.reduction <add>, %v : vector<4xi32> into i32
  %d = arith.subi %r, %want : i32
  return %d : i32
}
