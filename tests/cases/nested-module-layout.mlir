// An inner module is big-endian, so its narrow read needs a right shift even when the pass runs on the outer module.
// SLOTS-LEFT: 0
// CHECK: %[[BITS:.*]] = llvm.mlir.constant(24 : i32)
// CHECK: llvm.lshr %{{.*}}, %[[BITS]]
module {
  module @device attributes {dlti.dl_spec = #dlti.dl_spec<#dlti.dl_entry<"dlti.endianness", "big">>} {
    llvm.func @first_byte(%x: i32) -> i8 {
      %n = llvm.mlir.constant(1 : i32) : i32
      %word = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
      llvm.store %x, %word : i32, !llvm.ptr
      %r = llvm.load %word : !llvm.ptr -> i8
      llvm.return %r : i8
    }
  }
}
