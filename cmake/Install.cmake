# What `cmake --install` puts under the prefix. No installed file names the
# prefix, so the tree can be moved.

include(CMakePackageConfigHelpers)

set(package_dir lib/cmake/slotbench)
install(TARGETS SlotbenchPromote EXPORT slotbench ARCHIVE DESTINATION lib
        INCLUDES DESTINATION include)
install(TARGETS SlotbenchSSA EXPORT slotbench ARCHIVE DESTINATION lib)
install(DIRECTORY src/include/ DESTINATION include)
install(EXPORT slotbench NAMESPACE slotbench:: FILE slotbenchTargets.cmake
        DESTINATION ${package_dir})
configure_file(cmake/slotbenchConfig.cmake.in package/slotbenchConfig.cmake @ONLY)
write_basic_package_version_file(package/slotbenchConfigVersion.cmake
                                 COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${package_dir})
install(FILES cmake/FindToolchain.cmake cmake/LinkToolchain.cmake
        DESTINATION ${package_dir})

if(SLOTBENCH_BUILD_HARNESS)
  install(TARGETS ${SLOTBENCH_PROGRAMS} RUNTIME DESTINATION bin)
  install(TARGETS SlotbenchPlugin LIBRARY DESTINATION lib)
  foreach(script make-corpus bisect-step)
    install(PROGRAMS scripts/${script} DESTINATION bin RENAME slotbench-${script})
  endforeach()
  install(DIRECTORY bench/suites examples/shapes scripts/slotbench_draw
                    ${SLOTBENCH_DATA_DIR}/corpus
          DESTINATION share/slotbench PATTERN __pycache__ EXCLUDE)
  install(FILES scripts/render_template.py DESTINATION share/slotbench)
  install(DIRECTORY docs examples DESTINATION share/doc/slotbench)
  install(FILES CHANGELOG.md DESTINATION share/doc/slotbench)
endif()
