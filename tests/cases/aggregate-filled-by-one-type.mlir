// Byte arrays and one-field structs that are accessed whole, as one scalar type or as several.
// SLOTS-LEFT: 1
// MAIN-RETURNS: 1065353259
llvm.func @choose(%c: i1) -> i32 {
  %n = llvm.mlir.constant(1 : i32) : i32
  %seven = llvm.mlir.constant(7 : i32) : i32
  %nine = llvm.mlir.constant(9 : i32) : i32
  %one = llvm.mlir.constant(1.0 : f32) : f32
  %bytes = llvm.alloca %n x !llvm.array<4 x i8> : (i32) -> !llvm.ptr
  %punned = llvm.alloca %n x !llvm.array<4 x i8> : (i32) -> !llvm.ptr
  %wrapper = llvm.alloca %n x !llvm.struct<(i32)> : (i32) -> !llvm.ptr
  %watched = llvm.alloca %n x !llvm.array<4 x i8> : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %bytes : !llvm.ptr
  llvm.store %seven, %bytes : i32, !llvm.ptr
  llvm.store %one, %punned : f32, !llvm.ptr
  %empty = llvm.mlir.undef : !llvm.struct<(i32)>
  %wrapped = llvm.insertvalue %nine, %empty[0] : !llvm.struct<(i32)>
  llvm.store %wrapped, %wrapper : !llvm.struct<(i32)>, !llvm.ptr
  llvm.store volatile %nine, %watched : i32, !llvm.ptr
  llvm.cond_br %c, ^then, ^join
^then:
  %twenty_five = llvm.mlir.constant(25 : i32) : i32
  llvm.store %twenty_five, %bytes : i32, !llvm.ptr
  llvm.br ^join
^join:
  %a = llvm.load %bytes : !llvm.ptr -> i32
  %b = llvm.load %punned : !llvm.ptr -> i32
  %w = llvm.load %wrapper : !llvm.ptr -> i32
  %v = llvm.load %watched : !llvm.ptr -> i32
  %ab = llvm.add %a, %b : i32
  %wv = llvm.add %w, %v : i32
  %sum = llvm.add %ab, %wv : i32
  llvm.return %sum : i32
}
llvm.func @main() -> i32 {
  %true = llvm.mlir.constant(true) : i1
  %r = llvm.call @choose(%true) : (i1) -> i32
  llvm.return %r : i32
}
