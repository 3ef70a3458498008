# Finds LLVM 22 with the AMDGPU target, or stops with one message. Defines
# Quadrille::LLVM, which every library links. The installed package uses this too.

function(quadrille_reject_llvm problem)
  message(FATAL_ERROR "Quadrille needs LLVM 22 with the AMDGPU target, but "
    "${problem}. On Debian, install llvm-22-dev and llvm-22-tools; or point "
    "-DLLVM_DIR at the lib/cmake/llvm folder of another copy.")
endfunction()

if(CMAKE_PROJECT_NAME STREQUAL "LLVM")
  # An external project inside LLVM's own build.
  set(LLVM_INCLUDE_DIRS "${LLVM_MAIN_INCLUDE_DIR}" "${LLVM_INCLUDE_DIR}")
elseif(LLVM_DIR)
  # find_package would quietly move on from a wrong LLVM_DIR to another copy.
  set(quadrille_requested_llvm "${LLVM_DIR}")
  find_package(LLVM 22.1 QUIET CONFIG PATHS "${LLVM_DIR}" NO_DEFAULT_PATH)
  if(NOT LLVM_FOUND)
    quadrille_reject_llvm("${quadrille_requested_llvm} does not hold it")
  endif()
else()
  find_package(LLVM 22.1 QUIET CONFIG PATHS /usr/lib/llvm-22)
  if(NOT LLVM_FOUND)
    quadrille_reject_llvm("found none")
  endif()
endif()

if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  quadrille_reject_llvm("this is LLVM ${LLVM_VERSION_MAJOR}")
elseif(NOT "AMDGPU" IN_LIST LLVM_TARGETS_TO_BUILD)
  quadrille_reject_llvm("this LLVM was built without that target")
endif()

option(QUADRILLE_STATIC_LLVM "Link LLVM's archives even if it has a shared library" OFF)

if(NOT TARGET Quadrille::LLVM)
  add_library(Quadrille::LLVM INTERFACE IMPORTED)
  target_include_directories(Quadrille::LLVM INTERFACE ${LLVM_INCLUDE_DIRS})
  if(LLVM_LINK_LLVM_DYLIB AND NOT QUADRILLE_STATIC_LLVM)
    target_link_libraries(Quadrille::LLVM INTERFACE LLVM)
  else()
    llvm_map_components_to_libnames(quadrille_archives AMDGPU FileCheck IRReader MIRParser)
    # A plugin uses the copy in its host.
    foreach(archive IN LISTS quadrille_archives)
      target_link_libraries(Quadrille::LLVM INTERFACE
        "$<$<NOT:$<BOOL:$<TARGET_PROPERTY:QUADRILLE_IS_PLUGIN>>>:${archive}>")
    endforeach()
  endif()
  # A class that derives from one of LLVM's would need its type information.
  if(NOT LLVM_ENABLE_RTTI)
    target_compile_options(Quadrille::LLVM INTERFACE "$<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>")
  endif()
endif()
