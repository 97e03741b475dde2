# A project that uses the promotion library. It takes an installed slotbench, or
# with -DSLOTBENCH_GIT_URL=... fetches the source and builds the library alone.
# -DSLOTBENCH_STATIC_MLIR=ON links MLIR's static libraries.
cmake_minimum_required(VERSION 3.25...4.4)
project(promote-file LANGUAGES C CXX)

if(SLOTBENCH_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(slotbench GIT_REPOSITORY ${SLOTBENCH_GIT_URL}
                       GIT_TAG main)
  FetchContent_MakeAvailable(slotbench)
else()
  find_package(slotbench REQUIRED)
endif()

add_executable(promote-file PromoteFile.cpp)
target_link_libraries(promote-file PRIVATE slotbench::Promote)

# The shared libMLIR.so has all of MLIR. With static libraries, the program must
# also link those that it uses itself.
if(SLOTBENCH_STATIC_MLIR)
  find_package(MLIR REQUIRED CONFIG)
  target_link_libraries(promote-file PRIVATE MLIRParser MLIRRegisterAllDialects)
endif()
if(SLOTBENCH_STATIC_MLIR AND NOT LLVM_ENABLE_RTTI)
  target_compile_options(promote-file PRIVATE -fno-rtti)
endif()
