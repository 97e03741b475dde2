// A column of a matrix is written through a subview in a loop, and copied to a buffer that is read by affine.load.
// SLOTS-LEFT: 2
// SPLIT-LEFT: 0
// MAIN-RETURNS: 45
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %five = arith.constant 5 : i32
  %ten = arith.constant 10 : i32
  %matrix = memref.alloca() : memref<2x3xi32>
  %pair = memref.alloca() : memref<2xi32>
  %column = memref.subview %matrix[0, %c1] [2, 1] [1, 1] : memref<2x3xi32> to memref<2xi32, strided<[3], offset: ?>>
  memref.store %five, %matrix[%c0, %c1] : memref<2x3xi32>
  memref.store %ten, %matrix[%c1, %c1] : memref<2x3xi32>
  affine.for %i = 0 to 3 {
    %old = memref.load %column[%c1] : memref<2xi32, strided<[3], offset: ?>>
    %new = arith.addi %old, %ten : i32
    memref.store %new, %column[%c1] : memref<2xi32, strided<[3], offset: ?>>
  }
  memref.copy %column, %pair : memref<2xi32, strided<[3], offset: ?>> to memref<2xi32>
  %a = affine.load %pair[0] : memref<2xi32>
  %b = affine.load %pair[symbol(%c0) + 1] : memref<2xi32>
  %r = arith.addi %a, %b : i32
  return %r : i32
}
