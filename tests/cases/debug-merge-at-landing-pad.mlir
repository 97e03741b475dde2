// A debug-declared slot merges at a landing pad, which must stay first in its block.
// SLOTS-LEFT: 0
// CHECK: llvm.landingpad
// CHECK-NEXT: llvm.intr.dbg.value
#file = #llvm.di_file<"tally.cpp" in "/src">
#unit = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C99, file = #file, isOptimized = true, emissionKind = Full>
#fn = #llvm.di_subprogram<compileUnit = #unit, scope = #file, name = "tally", file = #file, subprogramFlags = Definition>
#var = #llvm.di_local_variable<scope = #fn, name = "stage">
llvm.func @risky(i32) -> i32
llvm.func @unwinder(...) -> i32
llvm.func @tally() -> i32 attributes {personality = @unwinder} {
  %n = llvm.mlir.constant(1 : i32) : i32
  %stage = llvm.alloca %n x i32 : (i32) -> !llvm.ptr
  llvm.intr.dbg.declare #var = %stage : !llvm.ptr
  llvm.store %n, %stage : i32, !llvm.ptr
  %a = llvm.invoke @risky(%n) to ^again unwind ^caught : (i32) -> i32
^again:
  llvm.store %a, %stage : i32, !llvm.ptr
  %b = llvm.invoke @risky(%a) to ^done unwind ^caught : (i32) -> i32
^done:
  llvm.return %b : i32
^caught:
  %pad = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
  %r = llvm.load %stage : !llvm.ptr -> i32
  llvm.return %r : i32
}
