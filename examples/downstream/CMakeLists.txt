# A project that uses the promotion library. It takes an installed slotbench, or
# with -DSLOTBENCH_GIT_URL=... fetches the source and builds the library alone.
cmake_minimum_required(VERSION 3.25)
project(promote-file LANGUAGES CXX)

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
