# How each part of the project is compiled. A part is a folder: every .cpp file
# in it belongs to its target, so a new file needs no edit here.

set(CMAKE_CXX_STANDARD 23)
# MLIR's headers do not compile as C++23 with the standard library of Debian 12, so
# the parts that include them keep to C++20.
set(mlir_cxx_standard 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# No source uses modules, so none is scanned for them.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Debian keeps libMLIR outside the loader's path, and so does a user's own build.
set(CMAKE_INSTALL_RPATH ${LLVM_LIBRARY_DIR})
# Otherwise CMake pads that path with an empty entry, and the loader would look
# for libraries in the working folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

# A precompiled header serves only targets with the same flags, so flags are set
# for the whole tree, never for one target.
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src/include)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${MLIR_INCLUDE_DIRS})
add_compile_options(-Wall -Wextra -Wno-unused-parameter
                    -Wno-missing-field-initializers
                    -fno-semantic-interposition -fvisibility-inlines-hidden -fno-plt
                    "$<$<CXX_COMPILER_ID:Clang>:SHELL:-Xclang -fno-pch-timestamp>")
# libstdc++ 12 deprecates a function that its own stable_sort calls, and Clang
# warns of it at each use. LLVM's and MLIR's deprecations stay on.
add_compile_options(-U__DEPRECATED)
# GCC gives these two warnings, wrongly, inside the standard library's strings and
# vectors once it has inlined them.
add_compile_options(
  "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-free-nonheap-object>")
# With RTTI, a class that derives from one of MLIR's needs MLIR's type_info.
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options(-fno-rtti)
endif()

function(slotbench_precompile name)
  set(source ${PROJECT_BINARY_DIR}/pch/${name}.cpp)
  file(CONFIGURE OUTPUT ${source} CONTENT "")
  add_library(slotbench-pch-${name} OBJECT EXCLUDE_FROM_ALL ${source})
  target_precompile_headers(slotbench-pch-${name} PRIVATE ${ARGN})
endfunction()

slotbench_precompile(mlir
  <mlir/IR/Builders.h> <mlir/IR/BuiltinOps.h> <mlir/IR/Dominance.h>
  <mlir/IR/PatternMatch.h> <mlir/Interfaces/ControlFlowInterfaces.h>
  <mlir/Interfaces/DataLayoutInterfaces.h>
  <mlir/Interfaces/MemorySlotInterfaces.h> <mlir/Pass/Pass.h>)
set_target_properties(slotbench-pch-mlir PROPERTIES CXX_STANDARD ${mlir_cxx_standard})
slotbench_precompile(llvm
  <algorithm> <chrono> <cmath> <functional> <map> <memory> <optional> <random>
  <set> <string> <vector> <llvm/ADT/ArrayRef.h> <llvm/ADT/STLExtras.h>
  <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h> <llvm/Support/Error.h>
  <llvm/Support/FileSystem.h> <llvm/Support/FormatVariadic.h>
  <llvm/Support/MemoryBuffer.h> <llvm/Support/Path.h>
  <llvm/Support/raw_ostream.h>)

# slotbench_part(NAME [USES_MLIR] [KIND STATIC|OBJECT|MODULE]
#                [FOLDERS dir...] [LINK target...])
function(slotbench_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part USES_MLIR KIND "FOLDERS;LINK")
  if(NOT part_FOLDERS)
    set(part_FOLDERS .)
  endif()
  if(NOT part_KIND)
    set(part_KIND STATIC)
  endif()
  list(TRANSFORM part_FOLDERS APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${part_FOLDERS})
  add_library(${name} ${part_KIND} ${sources})
  # CMake would define NAME_EXPORTS for a module, and with that extra flag the
  # module could not use the precompiled header.
  set_target_properties(${name} PROPERTIES DEFINE_SYMBOL "")
  if(part_USES_MLIR)
    target_link_libraries(${name} PUBLIC ${part_LINK} slotbench::MLIR)
    target_precompile_headers(${name} REUSE_FROM slotbench-pch-mlir)
    set_target_properties(${name} PROPERTIES CXX_STANDARD ${mlir_cxx_standard})
  else()
    target_link_libraries(${name} PUBLIC ${part_LINK} slotbench::LLVM)
    target_precompile_headers(${name} REUSE_FROM slotbench-pch-llvm)
  endif()
endfunction()

# slotbench_program(NAME ...) takes the same arguments, and links the part as a
# program. Its objects are a part of their own, since a program's flags differ
# from those of the precompiled headers. Programs named slotbench* are installed.
function(slotbench_program name)
  slotbench_part(${name}-objects KIND OBJECT ${ARGN})
  add_executable(${name})
  target_link_libraries(${name} PRIVATE ${name}-objects)
  if(name MATCHES "^slotbench")
    set_property(GLOBAL APPEND PROPERTY SLOTBENCH_PROGRAMS ${name})
  endif()
endfunction()
