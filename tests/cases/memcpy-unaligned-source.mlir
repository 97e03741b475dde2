// A memcpy from an odd address becomes a read, which must not claim the natural alignment of the slot type.
// SLOTS-LEFT: 0
// MAIN-RETURNS: 50529027
// CHECK: llvm.load %{{.*}} {alignment = 1 : i64} : !llvm.ptr -> vector<4xi32>
llvm.mlir.global internal @bytes(dense<3> : tensor<48xi8>) {alignment = 16 : i64} : !llvm.array<48 x i8>
llvm.func @square(%from: !llvm.ptr) -> vector<4xi32> attributes {no_inline} {
  %n = llvm.mlir.constant(1 : i32) : i32
  %len = llvm.mlir.constant(16 : i64) : i64
  %lanes = llvm.alloca %n x vector<4xi32> : (i32) -> !llvm.ptr
  "llvm.intr.memcpy"(%lanes, %from, %len) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
  %v = llvm.load %lanes : !llvm.ptr -> vector<4xi32>
  llvm.return %v : vector<4xi32>
}
llvm.func @main() -> i32 {
  %z = llvm.mlir.constant(0 : i32) : i32
  %base = llvm.mlir.addressof @bytes : !llvm.ptr
  %odd = llvm.getelementptr %base[1] : (!llvm.ptr) -> !llvm.ptr, i8
  %v = llvm.call @square(%odd) : (!llvm.ptr) -> vector<4xi32>
  %r = llvm.extractelement %v[%z : i32] : vector<4xi32>
  llvm.return %r : i32
}
