# Gives the build folder the layout of an installation, which
# bench/support/Installation.h describes.

# The first python3 on PATH is often a private one, without these modules.
function(slotbench_check_python result candidate)
  execute_process(COMMAND ${candidate} -c "import jinja2, matplotlib"
                  RESULT_VARIABLE failed OUTPUT_QUIET ERROR_QUIET)
  if(failed)
    set(${result} FALSE PARENT_SCOPE)
  endif()
endfunction()
find_program(SLOTBENCH_PYTHON python3 HINTS /usr/bin REQUIRED
             VALIDATOR slotbench_check_python
             DOC "A Python with matplotlib and Jinja")

set(SLOTBENCH_DATA_DIR ${PROJECT_BINARY_DIR}/share/slotbench)
file(MAKE_DIRECTORY ${SLOTBENCH_DATA_DIR})
foreach(path bench/suites examples/shapes scripts/slotbench_draw
             scripts/render_template.py)
  cmake_path(GET path FILENAME name)
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${path} ${SLOTBENCH_DATA_DIR}/${name}
       SYMBOLIC)
endforeach()

# The real programs of the built-in suites: Debian's stb libraries.
set(corpus ${SLOTBENCH_DATA_DIR}/corpus)
add_custom_command(
  OUTPUT ${corpus}/plain/stb-plain.ll ${corpus}/debug/stb-debug.ll
         ${corpus}/inlined/stb-inlined.ll
  COMMAND ${CMAKE_COMMAND} -E env MLIR_RELEASE=${LLVM_VERSION_MAJOR}
          OPT=${LLVM_TOOLS_BINARY_DIR}/opt
          ${PROJECT_SOURCE_DIR}/scripts/make-corpus -o ${corpus}
  DEPENDS scripts/make-corpus
  COMMENT "Compiling stb into the corpus" VERBATIM)
add_custom_target(corpus ALL DEPENDS ${corpus}/plain/stb-plain.ll)

# build/llvm/mlir-opt is of the linked release, whichever that is.
file(CREATE_LINK ${LLVM_TOOLS_BINARY_DIR} ${PROJECT_BINARY_DIR}/llvm SYMBOLIC)
# The tests read these variables from CMakeCache.txt.
set(SLOTBENCH_LLVM_TOOLS ${LLVM_TOOLS_BINARY_DIR} CACHE INTERNAL "")
set(SLOTBENCH_MLIR_RELEASE ${LLVM_VERSION_MAJOR} CACHE INTERNAL "")
