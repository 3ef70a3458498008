# The CMake package and the .deb.

set(package_dir lib/cmake/Quadrille)
install(EXPORT QuadrilleTargets NAMESPACE Quadrille:: DESTINATION ${package_dir})
if(TARGET QuadrilleTesting)
  install(EXPORT QuadrilleTestingTargets NAMESPACE Quadrille:: DESTINATION ${package_dir})
endif()

include(CMakePackageConfigHelpers)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/QuadrilleConfigVersion.cmake"
  COMPATIBILITY AnyNewerVersion)
install(FILES
    cmake/QuadrilleConfig.cmake
    cmake/RequireLLVM.cmake
    "${PROJECT_BINARY_DIR}/QuadrilleConfigVersion.cmake"
  DESTINATION ${package_dir})
install(FILES README.md DESTINATION share/doc/quadrille)
install(DIRECTORY docs examples DESTINATION share/doc/quadrille)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_NAME quadrille)
  set(CPACK_PACKAGE_CONTACT "The Quadrille project")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION libdevel)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libllvm22 (>= 1:22.1), llvm-22-dev (>= 1:22.1)")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS libgtest-dev)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Libraries for compilers that are built on LLVM 22, and a plugin for llc and clang.")
  include(CPack)
endif()
