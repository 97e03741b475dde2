# Finds MLIR and the LLVM that it was built with, or says what is needed. The
# installed CMake package includes this file too.

set(slotbench_oldest_mlir 22)
set(slotbench_newest_mlir 23)
set(slotbench_needs
    "slotbench needs MLIR ${slotbench_oldest_mlir} or newer. Install Debian's "
    "libmlir-N-dev and llvm-N-dev, or build LLVM with "
    "-DLLVM_ENABLE_PROJECTS=mlir and set MLIR_DIR to its lib/cmake/mlir folder.")

if(NOT MLIR_DIR AND NOT "$ENV{MLIR_DIR}" STREQUAL "")
  set(MLIR_DIR "$ENV{MLIR_DIR}" CACHE PATH "The folder with MLIRConfig.cmake")
endif()
# find_package would go on to another MLIR, and the user would measure that one.
if(MLIR_DIR AND NOT EXISTS "${MLIR_DIR}/MLIRConfig.cmake")
  message(FATAL_ERROR "MLIR_DIR is ${MLIR_DIR}, which has no MLIRConfig.cmake.\n"
                      ${slotbench_needs})
endif()

file(GLOB slotbench_debian_mlirs /usr/lib/llvm-*/lib/cmake/mlir)
list(SORT slotbench_debian_mlirs COMPARE NATURAL ORDER DESCENDING)
find_package(MLIR QUIET CONFIG
             HINTS ${SLOTBENCH_MLIR_HINT} ${slotbench_debian_mlirs})
if(NOT MLIR_FOUND)
  message(FATAL_ERROR "No MLIR was found.\n" ${slotbench_needs})
elseif(LLVM_VERSION_MAJOR LESS slotbench_oldest_mlir)
  message(FATAL_ERROR "${MLIR_DIR} has MLIR ${LLVM_PACKAGE_VERSION}.\n"
                      ${slotbench_needs}
                      " To measure an older release, use it as a tool: variant.")
elseif(LLVM_VERSION_MAJOR GREATER slotbench_newest_mlir)
  message(WARNING "${MLIR_DIR} has MLIR ${LLVM_PACKAGE_VERSION}, and slotbench is "
                  "tested up to ${slotbench_newest_mlir}. It is built as for that "
                  "release; run the tests before you rely on it.")
endif()
