# The policies are those of CMake 4.4. The older bound is for scripts/bench, which
# must work on a bare Debian 12 with that system's own packages.
cmake_minimum_required(VERSION 3.25...4.4)
# MLIR's CMake package runs C feature checks, so C is enabled too.
project(slotbench VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Compile-time benchmarks for memory-slot promotion in MLIR")

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 16)
  message(FATAL_ERROR
          "slotbench is written in C++23, and ${CMAKE_CXX_COMPILER} is GCC "
          "${CMAKE_CXX_COMPILER_VERSION}. Set CXX to GCC 16 or newer, or to the "
          "Clang of your MLIR's release.")
endif()

option(SLOTBENCH_BUILD_HARNESS "Build the harness as well as the library"
       ${PROJECT_IS_TOP_LEVEL})
option(SLOTBENCH_BUILD_TESTS "Build the tests" ${SLOTBENCH_BUILD_HARNESS})

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(cmake/FindToolchain.cmake)
include(cmake/LinkToolchain.cmake)
# Plugins share the harness's copy of MLIR, and its other libraries need RTTI.
if(SLOTBENCH_BUILD_HARNESS AND (SLOTBENCH_STATIC_MLIR OR NOT LLVM_ENABLE_RTTI))
  message(FATAL_ERROR
          "The harness needs MLIR's shared libraries and RTTI, and ${MLIR_DIR} "
          "lacks shared libraries or RTTI, or SLOTBENCH_STATIC_MLIR is on. Build "
          "LLVM with -DLLVM_LINK_LLVM_DYLIB=ON -DLLVM_ENABLE_RTTI=ON, or pass "
          "-DSLOTBENCH_BUILD_HARNESS=OFF to build the library alone. The harness "
          "of another build can measure this mlir-opt as a tool: variant.")
endif()
include(cmake/Parts.cmake)

add_subdirectory(src)
include(cmake/Library.cmake)
if(SLOTBENCH_BUILD_HARNESS)
  include(cmake/Layout.cmake)
  add_subdirectory(generators)
  add_subdirectory(bench)

  # Everything but the tests.
  get_property(SLOTBENCH_PROGRAMS GLOBAL PROPERTY SLOTBENCH_PROGRAMS)
  add_custom_target(product)
  add_dependencies(product ${SLOTBENCH_PROGRAMS} SlotbenchPlugin corpus)
endif()
if(SLOTBENCH_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
  include(cmake/Package.cmake)
endif()
