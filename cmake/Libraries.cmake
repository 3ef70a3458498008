# How every Quadrille library and program is compiled.

# The layout of some GlobalISel classes depends on NDEBUG, so ours must be LLVM's,
# whatever the build type.
if(LLVM_ENABLE_ASSERTIONS)
  set(quadrille_match_assertions -UNDEBUG)
else()
  set(quadrille_match_assertions -DNDEBUG)
endif()

set(quadrille_warnings -Wall -Wextra -Wno-unused-parameter $<$<BOOL:${QUADRILLE_WERROR}>:-Werror>)

if(LLVM_LINK_LLVM_DYLIB AND NOT QUADRILLE_STATIC_LLVM)
  set(quadrille_shares_llvm ON)
endif()

# So that both can share a prefix, a build for LLVM 23 installs into a folder of
# its own, and puts its version on the names outside it.
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  set(quadrille_suffix -${LLVM_VERSION_MAJOR})
  set(quadrille_home lib/quadrille${quadrille_suffix}/)
endif()

function(quadrille_install_command target)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${target} RUNTIME DESTINATION ${quadrille_home}bin)
  if(quadrille_home)
    set(link "${CMAKE_CURRENT_BINARY_DIR}/${target}${quadrille_suffix}")
    file(CREATE_LINK ../${quadrille_home}bin/${target} "${link}" SYMBOLIC)
    install(FILES "${link}" DESTINATION bin)
  endif()
endfunction()

function(quadrille_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_17)
  set_target_properties(${target} PROPERTIES
    CXX_EXTENSIONS OFF
    POSITION_INDEPENDENT_CODE ON
    VISIBILITY_INLINES_HIDDEN ON)
  target_link_libraries(${target} PRIVATE Quadrille::LLVM)
  target_compile_options(${target} PRIVATE
    ${quadrille_match_assertions}
    # The checker computes with the host's floats, and counts on each rounding.
    -ffp-contract=off
    ${quadrille_warnings}
    $<$<CXX_COMPILER_ID:Clang>:-fpch-instantiate-templates>)
  # Inside LLVM's build, TableGen has yet to write some of its headers.
  foreach(generator analysis_gen intrinsics_gen omp_gen target_parser_gen vt_gen llvm_vcsrevision_h)
    if(TARGET ${generator})
      add_dependencies(${target} ${generator})
    endif()
  endforeach()
endfunction()

# Owns the precompiled header that the libraries share.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/Precompiled.cpp" CONTENT "")
add_library(QuadrillePrecompiled OBJECT "${PROJECT_BINARY_DIR}/Precompiled.cpp")
quadrille_compile_options(QuadrillePrecompiled)
target_precompile_headers(QuadrillePrecompiled PRIVATE
  <llvm/ADT/PostOrderIterator.h>
  <llvm/CodeGen/GlobalISel/GenericMachineInstrs.h>
  <llvm/CodeGen/GlobalISel/LegalizerHelper.h>
  <llvm/CodeGen/GlobalISel/LegalizerInfo.h>
  <llvm/CodeGen/GlobalISel/MIPatternMatch.h>
  <llvm/CodeGen/LiveIntervals.h>
  <llvm/CodeGen/MachineOptimizationRemarkEmitter.h>
  <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/CodeGen/TargetLowering.h>
  <llvm/IR/IRBuilder.h>
  <llvm/IR/IntrinsicsAMDGPU.h>
  <llvm/Target/TargetMachine.h>)

function(quadrille_program name)
  add_executable(${name} ${ARGN})
  quadrille_compile_options(${name})
  target_precompile_headers(${name} REUSE_FROM QuadrillePrecompiled)
  # That header was compiled as position-independent library code.
  target_compile_options(${name} PRIVATE -fPIC)
endfunction()

# Adds the library Quadrille::<name>. Only include/ is visible to its users, so
# an include that goes against the dependencies does not compile. It is installed
# as part of EXPORT, if that is given, with its headers unless it is INTERNAL.
function(quadrille_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg INTERNAL EXPORT "SOURCES;DEPENDS")
  set(target Quadrille${name})
  add_library(${target} STATIC ${arg_SOURCES})
  add_library(Quadrille::${name} ALIAS ${target})
  quadrille_compile_options(${target})
  target_precompile_headers(${target} REUSE_FROM QuadrillePrecompiled)
  target_include_directories(${target} PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
  target_link_libraries(${target} PUBLIC ${arg_DEPENDS} Quadrille::LLVM)
  # Our headers hand those classes to the user's code, and take them from it.
  target_compile_options(${target} INTERFACE
    "$<$<COMPILE_LANGUAGE:CXX>:${quadrille_match_assertions}>")

  if(QUADRILLE_INSTALL AND arg_EXPORT)
    set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
    install(TARGETS ${target} EXPORT ${arg_EXPORT}
      ARCHIVE DESTINATION ${quadrille_home}lib INCLUDES DESTINATION ${quadrille_home}include)
    if(NOT arg_INTERNAL)
      install(DIRECTORY include/ DESTINATION ${quadrille_home}include)
    endif()
  endif()
endfunction()

# For a shared library that LLVM calls back into until the process is gone.
function(quadrille_stay_loaded target)
  target_sources(${target} PRIVATE "${PROJECT_SOURCE_DIR}/Pipeline/KeepStatics.cpp")
  target_link_options(${target} PRIVATE LINKER:-z,nodelete LINKER:--wrap=__cxa_atexit)
endfunction()
