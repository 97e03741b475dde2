// A region writes the slot and then loops for ever or ends in unreachable, so it has no exit to yield from.
// SLOTS-LEFT: 0
func.func @stuck(%flag: i1, %x: i32) -> i32 {
  %v = memref.alloca() : memref<i32>
  scf.execute_region {
    cf.br ^spin
  ^spin:
    memref.store %x, %v[] : memref<i32>
    cf.cond_br %flag, ^spin, ^trap
  ^trap:
    llvm.unreachable
  }
  %r = memref.load %v[] : memref<i32>
  return %r : i32
}
