// Each field of a declared struct gets a record for its own fragment of the variable.
// SLOTS-LEFT: 1
// SPLIT-LEFT: 0
// SPLIT: llvm.intr.dbg.value {{.*}}DW_OP_LLVM_fragment(0, 32){{.*}} = %arg0
// SPLIT: llvm.intr.dbg.value {{.*}}DW_OP_LLVM_fragment(32, 32){{.*}} = %arg1
#file = #llvm.di_file<"point.c" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C99, file = #file, isOptimized = true, emissionKind = Full>
#fn = #llvm.di_subprogram<compileUnit = #unit, scope = #file, name = "plot", file = #file, subprogramFlags = Definition>
#point = #llvm.di_composite_type<tag = DW_TAG_structure_type, name = "point", sizeInBits = 64>
#var = #llvm.di_local_variable<scope = #fn, name = "at", type = #point>
llvm.func @plot(%x: i32, %y: f32) {
  %one = llvm.mlir.constant(1 : i32) : i32
  %at = llvm.alloca %one x !llvm.struct<(i32, f32)> : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #var = %at : !llvm.ptr
  %second = llvm.getelementptr %at[4] : (!llvm.ptr) -> !llvm.ptr, i8
  llvm.store %x, %at : i32, !llvm.ptr
  llvm.store %y, %second : f32, !llvm.ptr
  llvm.return
}
