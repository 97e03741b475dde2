// A one-element buffer is written through a cast and read through a subview.
// SLOTS-LEFT: 0
// MAIN-RETURNS: 6
func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %six = arith.constant 6 : i32
  %cell = memref.alloca() : memref<1xi32>
  %any = memref.cast %cell : memref<1xi32> to memref<?xi32>
  %scalar = memref.subview %cell[0] [1] [1] : memref<1xi32> to memref<i32, strided<[]>>
  memref.store %six, %any[%c0] : memref<?xi32>
  %r = memref.load %scalar[] : memref<i32, strided<[]>>
  return %r : i32
}
