// An opaque target type has no bits to cast, and the layout counts a byte for each lane of a mask.
// SLOTS-LEFT: 2
// SPLIT-LEFT: 1
llvm.func @peek() -> i8 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %event = llvm.alloca %n x !llvm.target<"spirv.Event"> : (i32) -> !llvm.ptr
  %mask = llvm.alloca %n x vector<8xi1> : (i32) -> !llvm.ptr
  %a = llvm.load %event : !llvm.ptr -> i8
  %b = llvm.load %mask : !llvm.ptr -> i8
  %r = llvm.add %a, %b : i8
  llvm.return %r : i8
}
