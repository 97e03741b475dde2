// One field is volatile. It alone stays, and the fill and the copy around it are cut.
// SLOTS-LEFT: 1
// MAIN-RETURNS: 50529027
// SPLIT: llvm.alloca %{{.*}} x !llvm.array<4 x i8>
// SPLIT: llvm.intr.memset
// SPLIT: llvm.load volatile
// SPLIT: llvm.intr.memcpy
llvm.mlir.global internal @out(dense<0> : tensor<3xi32>) : !llvm.array<3 x i32>
llvm.func @main() -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %byte = llvm.mlir.constant(1 : i8) : i8
  %len = llvm.mlir.constant(12 : i64) : i64
  %s = llvm.alloca %one x !llvm.array<3 x i32> {alignment = 4 : i64} : (i32) -> !llvm.ptr
  "llvm.intr.memset"(%s, %byte, %len) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
  %middle = llvm.getelementptr %s[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %a = llvm.load volatile %middle : !llvm.ptr -> i32
  %out = llvm.mlir.addressof @out : !llvm.ptr
  "llvm.intr.memcpy"(%out, %s, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %outMiddle = llvm.getelementptr %out[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %outLast = llvm.getelementptr %out[8] : (!llvm.ptr) -> !llvm.ptr, i8
  %b = llvm.load %outMiddle : !llvm.ptr -> i32
  %c = llvm.load %outLast : !llvm.ptr -> i32
  %ab = llvm.add %a, %b : i32
  %r = llvm.add %ab, %c : i32
  llvm.return %r : i32
}
