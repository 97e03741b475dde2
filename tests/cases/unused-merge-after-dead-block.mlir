// The merge is never read, and its block has an argument of its own and an unreachable predecessor.
// SLOTS-LEFT: 0
func.func @f(%c: i1, %x: i32) -> i32 {
  %s = memref.alloca() : memref<i32>
  cf.cond_br %c, ^write, ^join(%x : i32)
^write:
  memref.store %x, %s[] : memref<i32>
  cf.br ^join(%x : i32)
^dead:
  cf.br ^join(%x : i32)
^join(%v: i32):
  return %v : i32
}
