// An indirect branch passes values on some of its edges already, and gains more on others.
// SLOTS-LEFT: 0
// CHECK: llvm.indirectbr
// CHECK-NEXT: ^bb1(%arg1 : i32)
// CHECK-NEXT: ^bb2(%arg2, %arg1 : i32, i32)
llvm.func @jump(%to: !llvm.ptr, %x: i32, %y: i32) -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %v = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.store %x, %v : i32, !llvm.ptr
  llvm.indirectbr %to : !llvm.ptr, [^set(%x : i32), ^out(%y : i32)]
^set(%a: i32):
  llvm.store %y, %v : i32, !llvm.ptr
  llvm.br ^out(%a : i32)
^out(%b: i32):
  %got = llvm.load %v : !llvm.ptr -> i32
  %r = llvm.add %got, %b : i32
  llvm.return %r : i32
}
