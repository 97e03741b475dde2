# Three kinds of test, all run by ctest: GoogleTest in unit/, IR files under lit
# in lit/, and pytest in cli/ and drawing/.

find_package(GTest REQUIRED)

# slotbench_unit_tests(PART [USES_MLIR] LINK target...) makes the program
# test-PART of the files in unit/PART.
function(slotbench_unit_tests part)
  slotbench_program(test-${part} FOLDERS unit/${part} ${ARGN})
  target_link_libraries(test-${part}-objects PUBLIC GTest::gtest_main)
  add_test(NAME unit-${part} COMMAND test-${part} --gtest_brief=1)
endfunction()

slotbench_unit_tests(ssa LINK SlotbenchSSA)
slotbench_unit_tests(support LINK slotbench-support)
slotbench_unit_tests(results LINK slotbench-results)
slotbench_unit_tests(analysis LINK slotbench-analysis)
slotbench_unit_tests(output LINK slotbench-output)
slotbench_unit_tests(generators LINK slotbench-generators)
slotbench_unit_tests(check LINK slotbench-check)
slotbench_unit_tests(plan LINK slotbench-plan)
slotbench_unit_tests(measure LINK slotbench-measure)
slotbench_unit_tests(scale LINK slotbench-scale)
slotbench_unit_tests(history LINK slotbench-history)

slotbench_part(ToyDialect USES_MLIR KIND MODULE FOLDERS plugins/toy
               LINK SlotbenchPromote)
slotbench_part(PlantedFaults USES_MLIR KIND MODULE FOLDERS plugins/faults)
slotbench_part(KnownCosts USES_MLIR KIND MODULE FOLDERS plugins/costs)
slotbench_part(SlotbenchPlanted USES_MLIR KIND MODULE FOLDERS plugins/planted
               LINK SlotbenchPromote)
set_target_properties(SlotbenchPlanted PROPERTIES PREFIX "")

# Only fuzz/run links the program, which needs instrumented code.
slotbench_program(fuzz-readers FOLDERS fuzz
                  LINK slotbench-measure slotbench-output)
target_link_options(fuzz-readers PRIVATE -fsanitize=fuzzer)
set_target_properties(fuzz-readers PROPERTIES EXCLUDE_FROM_ALL ON)

find_program(SLOTBENCH_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
configure_file(lit/lit.site.cfg.py.in lit/lit.site.cfg.py @ONLY)
add_test(NAME lit COMMAND ${SLOTBENCH_PYTHON} ${SLOTBENCH_LIT} -sv
                          ${CMAKE_CURRENT_BINARY_DIR}/lit)

# A test for each file, so that ctest runs them side by side.
file(GLOB python_tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}
     */test_*.py)
foreach(file IN LISTS python_tests)
  string(REGEX REPLACE "/test_(.*)\\.py" "-\\1" name ${file})
  add_test(NAME ${name}
           COMMAND ${SLOTBENCH_PYTHON} -m pytest -q tests/${file}
                   --build=${PROJECT_BINARY_DIR}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
