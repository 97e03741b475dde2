# The .deb that `cpack` makes. dpkg-shlibdeps finds the libraries that it depends
# on, and scripts/packages.txt names the rest.

function(slotbench_debian_packages result group)
  file(STRINGS scripts/packages.txt packages REGEX "^${group} ")
  list(TRANSFORM packages REPLACE "^${group} +" "")
  list(TRANSFORM packages REPLACE "-N" "-${LLVM_VERSION_MAJOR}")
  list(JOIN packages ", " packages)
  set(${result} "${packages}" PARENT_SCOPE)
endfunction()

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
             scripts/packages.txt)
slotbench_debian_packages(CPACK_DEBIAN_PACKAGE_DEPENDS run)
# Only the plugin, the CMake package and make-corpus need these.
slotbench_debian_packages(mlir_packages mlir)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "${mlir_packages}, clang-${LLVM_VERSION_MAJOR}")

set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The slotbench project")
set(CPACK_PACKAGE_DESCRIPTION
    "Measures how mem2reg in MLIR scales, compares strategies, and stops
compile-time regressions in CI. Includes a fast promoter, as a library and as
an mlir-opt plugin.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
