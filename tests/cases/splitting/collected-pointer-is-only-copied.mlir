// A non-integral pointer is copied in and out across a safepoint, and must be a pointer meanwhile.
// SLOTS-LEFT: 0
// LACKS: vector<|llvm.ptrtoint
// HAS: llvm.load .* -> .*ptr<10>
module attributes {llvm.data_layout = "e-i64:64-ni:10"} {
llvm.func @safepoint()
llvm.func @park(%from: !llvm.ptr, %to: !llvm.ptr) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %len = llvm.mlir.constant(16 : i64) : i64
  %roots = llvm.alloca %one x !llvm.array<2 x ptr<10>> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%roots, %from, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.call @safepoint() : () -> ()
  "llvm.intr.memcpy"(%to, %roots, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  llvm.return
}
}
