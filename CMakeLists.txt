cmake_minimum_required(VERSION 3.21)

# Clang builds LLVM's headers several times faster than g++, so prefer it when
# the user has named no compiler.
if(CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR
   AND NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(QUADRILLE_CLANG NAMES clang++-${QUADRILLE_LLVM_VERSION} clang++-22 clang++-23)
  if(QUADRILLE_CLANG)
    set(CMAKE_CXX_COMPILER "${QUADRILLE_CLANG}")
  endif()
endif()

# LLVM's package probes for its own dependencies with the C compiler.
project(Quadrille VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "GlobalISel components for AMD GPU shaders")

option(QUADRILLE_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(QUADRILLE_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(QUADRILLE_WERROR "Treat compiler warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=lld QUADRILLE_HAVE_LLD)
  if(QUADRILLE_HAVE_LLD)
    add_link_options(-fuse-ld=lld)
  endif()
endif()

include(cmake/RequireLLVM.cmake)
include(cmake/Libraries.cmake)
include(cmake/QuadrilleEnable.cmake)

add_subdirectory(Target)
add_subdirectory(Guards)
add_subdirectory(CallLowering)
add_subdirectory(Legalizer)
add_subdirectory(RegBankSelect)
add_subdirectory(Combiner)
add_subdirectory(WQM)
add_subdirectory(Pipeline)
add_subdirectory(Plugin)

# A project that only compiles with Quadrille need not wait for these.
if(NOT PROJECT_IS_TOP_LEVEL AND NOT QUADRILLE_INSTALL)
  set(on_demand EXCLUDE_FROM_ALL)
endif()
add_subdirectory(Check ${on_demand})
add_subdirectory(tools ${on_demand})
find_package(GTest QUIET)
if(GTest_FOUND)
  add_subdirectory(Testing ${on_demand})
endif()

if(QUADRILLE_INSTALL)
  include(cmake/Packaging.cmake)
endif()

if(QUADRILLE_BUILD_TESTS)
  if(NOT GTest_FOUND)
    message(FATAL_ERROR "The tests need GoogleTest. On Debian, install "
      "libgtest-dev; or configure with -DQUADRILLE_BUILD_TESTS=OFF.")
  endif()
  enable_testing()
  add_subdirectory(utils/Harness)
  add_subdirectory(utils/Generators)
  add_subdirectory(tools/quadrille-fuzz)
  add_subdirectory(unittests)
  add_subdirectory(test)
  add_subdirectory(bench)
  add_subdirectory(examples/custom-rule)
  add_subdirectory(examples/embed)
endif()
