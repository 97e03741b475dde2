# Finds MLIR and the LLVM that it was built with, or says what is needed.

set(slotbench_needs
    "slotbench needs MLIR 22 with shared libraries and RTTI. Install Debian's "
    "libmlir-22-dev and llvm-22-dev, or build LLVM with "
    "-DLLVM_ENABLE_PROJECTS=mlir -DLLVM_LINK_LLVM_DYLIB=ON -DLLVM_ENABLE_RTTI=ON "
    "and set MLIR_DIR to its lib/cmake/mlir folder.")

if(NOT MLIR_DIR AND NOT "$ENV{MLIR_DIR}" STREQUAL "")
  set(MLIR_DIR "$ENV{MLIR_DIR}" CACHE PATH "The folder with MLIRConfig.cmake")
endif()
# find_package would go on to another MLIR, and the user would measure that one.
if(MLIR_DIR AND NOT EXISTS "${MLIR_DIR}/MLIRConfig.cmake")
  message(FATAL_ERROR "MLIR_DIR is ${MLIR_DIR}, which has no MLIRConfig.cmake.\n"
                      ${slotbench_needs})
endif()

find_package(MLIR QUIET CONFIG
             HINTS ${SLOTBENCH_MLIR_HINT} /usr/lib/llvm-22/lib/cmake/mlir)
if(NOT MLIR_FOUND)
  message(FATAL_ERROR "No MLIR was found.\n" ${slotbench_needs})
elseif(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(FATAL_ERROR "${MLIR_DIR} has MLIR ${LLVM_PACKAGE_VERSION}.\n"
                      ${slotbench_needs})
elseif(NOT TARGET MLIR OR NOT TARGET LLVM OR NOT LLVM_ENABLE_RTTI)
  message(FATAL_ERROR "${MLIR_DIR} lacks shared libraries or RTTI.\n"
                      ${slotbench_needs})
endif()
