// A range that is accessed whole and by lane stays one vector.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
// SPLIT: %[[NEW:.*]] = llvm.insertelement %arg1, %arg0
// SPLIT-NEXT: llvm.return %[[NEW]]
llvm.func @set_lane(%v: vector<4xf32>, %x: f32) -> vector<4xf32> {
  %one = llvm.mlir.constant(1 : i32) : i32
  %a = llvm.alloca %one x !llvm.array<4 x f32> : (i32) -> !llvm.ptr
  %lane = llvm.getelementptr %a[8] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %v, %a : vector<4xf32>, !llvm.ptr
  llvm.store %x, %lane : f32, !llvm.ptr
  %r = llvm.load %a : !llvm.ptr -> vector<4xf32>
  llvm.return %r : vector<4xf32>
}
