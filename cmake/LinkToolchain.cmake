# Defines slotbench::MLIR and slotbench::LLVM: the shared libraries, or those of
# the static ones that the promotion library needs. A program must not mix the
# two kinds, or it holds MLIR twice. The installed CMake package includes this
# file too, so one build of the library serves both kinds.

if(TARGET MLIR AND LLVM_LINK_LLVM_DYLIB)
  set(slotbench_static_default OFF)
else()
  set(slotbench_static_default ON)
endif()
option(SLOTBENCH_STATIC_MLIR "Link MLIR's static libraries, and not libMLIR.so"
       ${slotbench_static_default})

add_library(slotbench::LLVM INTERFACE IMPORTED)
add_library(slotbench::MLIR INTERFACE IMPORTED)
if(SLOTBENCH_STATIC_MLIR)
  target_link_libraries(slotbench::MLIR INTERFACE
    MLIRAffineDialect MLIRArithDialect MLIRControlFlowDialect MLIRLLVMDialect
    MLIRMemRefDialect MLIRSCFDialect MLIRTransforms MLIRUBDialect
    MLIRVectorDialect)
elseif(TARGET MLIR)
  target_link_libraries(slotbench::MLIR INTERFACE MLIR)
else()
  message(FATAL_ERROR "${MLIR_DIR} has no shared library; pass "
                      "-DSLOTBENCH_STATIC_MLIR=ON.")
endif()
# Debian's static libraries of MLIR still link the shared one of LLVM.
if(LLVM_LINK_LLVM_DYLIB OR NOT SLOTBENCH_STATIC_MLIR)
  target_link_libraries(slotbench::LLVM INTERFACE LLVM)
else()
  target_link_libraries(slotbench::LLVM INTERFACE LLVMSupport)
endif()
target_link_libraries(slotbench::MLIR INTERFACE slotbench::LLVM)
