// One buffer is indexed by a variable, and a transfer reads past the end of another, which gives its padding.
// SLOTS-LEFT: 2
func.func @f(%i: index, %x: i32) -> (i32, vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %a = memref.alloca() : memref<4xi32>
  %b = memref.alloca() : memref<4xi32>
  memref.store %x, %a[%c1] : memref<4xi32>
  %r = memref.load %a[%i] : memref<4xi32>
  %v = vector.transfer_read %b[%c1], %x : memref<4xi32>, vector<4xi32>
  return %r, %v : i32, vector<4xi32>
}
