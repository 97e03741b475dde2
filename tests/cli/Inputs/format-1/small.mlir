// A note.
llvm.func @checksum(%0: i32, %1: i32) -> i32 {
  %2 = llvm.mlir.constant(1 : i32) : i32
  %3 = llvm.mlir.constant(0 : i32) : i32
  %4 = llvm.mlir.constant(1 : i32) : i32
  %5 = llvm.mlir.constant(-1640531535 : i32) : i32
  %6 = llvm.mul %1, %5 : i32
  %7 = llvm.xor %6, %0 : i32
  %8 = llvm.mlir.constant(3 : i32) : i32
  %9 = llvm.and %0, %8 : i32
  %10 = llvm.add %9, %4 : i32
  %11 = llvm.alloca %2 x i32 : (i32) -> !llvm.ptr
  %12 = llvm.alloca %2 x i32 : (i32) -> !llvm.ptr
  %13 = llvm.alloca %2 x i32 : (i32) -> !llvm.ptr
  %14 = llvm.alloca %2 x i32 : (i32) -> !llvm.ptr
  %15 = llvm.mlir.constant(-1150783640 : i32) : i32
  %16 = llvm.add %7, %15 : i32
  llvm.store %16, %11 : i32, !llvm.ptr
  %17 = llvm.mlir.constant(588839502 : i32) : i32
  %18 = llvm.add %7, %17 : i32
  llvm.store %18, %12 : i32, !llvm.ptr
  %19 = llvm.mlir.constant(2061911450 : i32) : i32
  %20 = llvm.add %7, %19 : i32
  llvm.store %20, %13 : i32, !llvm.ptr
  %21 = llvm.mlir.constant(2033565838 : i32) : i32
  %22 = llvm.add %7, %21 : i32
  llvm.store %22, %14 : i32, !llvm.ptr
  %23 = llvm.load %12 : !llvm.ptr -> i32
  %24 = llvm.icmp "slt" %23, %3 : i32
  llvm.cond_br %24, ^bb1, ^bb2
^bb1:
  %25 = llvm.load %11 : !llvm.ptr -> i32
  %26 = llvm.load %11 : !llvm.ptr -> i32
  %27 = llvm.mul %25, %5 : i32
  %28 = llvm.xor %27, %26 : i32
  llvm.store %28, %11 : i32, !llvm.ptr
  llvm.br ^bb3
^bb2:
  %29 = llvm.load %11 : !llvm.ptr -> i32
  %30 = llvm.load %11 : !llvm.ptr -> i32
  %31 = llvm.mul %29, %5 : i32
  %32 = llvm.xor %31, %30 : i32
  llvm.store %32, %11 : i32, !llvm.ptr
  llvm.br ^bb3
^bb3:
  %33 = llvm.load %11 : !llvm.ptr -> i32
  %34 = llvm.icmp "slt" %33, %3 : i32
  llvm.cond_br %34, ^bb4, ^bb5
^bb4:
  %35 = llvm.load %12 : !llvm.ptr -> i32
  %36 = llvm.load %14 : !llvm.ptr -> i32
  %37 = llvm.mul %35, %5 : i32
  %38 = llvm.xor %37, %36 : i32
  llvm.store %38, %12 : i32, !llvm.ptr
  llvm.br ^bb6
^bb5:
  %39 = llvm.load %12 : !llvm.ptr -> i32
  %40 = llvm.load %12 : !llvm.ptr -> i32
  %41 = llvm.mul %39, %5 : i32
  %42 = llvm.xor %41, %40 : i32
  llvm.store %42, %12 : i32, !llvm.ptr
  llvm.br ^bb6
^bb6:
  %43 = llvm.load %14 : !llvm.ptr -> i32
  %44 = llvm.icmp "slt" %43, %3 : i32
  llvm.cond_br %44, ^bb7, ^bb8
^bb7:
  %45 = llvm.load %13 : !llvm.ptr -> i32
  %46 = llvm.load %11 : !llvm.ptr -> i32
  %47 = llvm.mul %45, %5 : i32
  %48 = llvm.xor %47, %46 : i32
  llvm.store %48, %13 : i32, !llvm.ptr
  llvm.br ^bb9
^bb8:
  %49 = llvm.load %13 : !llvm.ptr -> i32
  %50 = llvm.load %12 : !llvm.ptr -> i32
  %51 = llvm.mul %49, %5 : i32
  %52 = llvm.xor %51, %50 : i32
  llvm.store %52, %13 : i32, !llvm.ptr
  llvm.br ^bb9
^bb9:
  %53 = llvm.load %12 : !llvm.ptr -> i32
  %54 = llvm.icmp "slt" %53, %3 : i32
  llvm.cond_br %54, ^bb10, ^bb11
^bb10:
  %55 = llvm.load %14 : !llvm.ptr -> i32
  %56 = llvm.load %13 : !llvm.ptr -> i32
  %57 = llvm.mul %55, %5 : i32
  %58 = llvm.xor %57, %56 : i32
  llvm.store %58, %14 : i32, !llvm.ptr
  llvm.br ^bb12
^bb11:
  %59 = llvm.load %14 : !llvm.ptr -> i32
  %60 = llvm.load %14 : !llvm.ptr -> i32
  %61 = llvm.mul %59, %5 : i32
  %62 = llvm.xor %61, %60 : i32
  llvm.store %62, %14 : i32, !llvm.ptr
  llvm.br ^bb12
^bb12:
  %63 = llvm.load %11 : !llvm.ptr -> i32
  %64 = llvm.load %12 : !llvm.ptr -> i32
  %65 = llvm.load %13 : !llvm.ptr -> i32
  %66 = llvm.load %14 : !llvm.ptr -> i32
  %67 = llvm.mul %63, %5 : i32
  %68 = llvm.xor %67, %64 : i32
  %69 = llvm.mul %65, %5 : i32
  %70 = llvm.xor %69, %66 : i32
  %71 = llvm.mul %68, %5 : i32
  %72 = llvm.xor %71, %70 : i32
  llvm.return %72 : i32
}
llvm.func @main() -> i32 {
  %0 = llvm.mlir.constant(1 : i32) : i32
  %1 = llvm.mlir.constant(6 : i32) : i32
  %2 = llvm.mlir.constant(20230501 : i32) : i32
  %3 = llvm.call @checksum(%1, %2) : (i32, i32) -> i32
  llvm.return %3 : i32
}
