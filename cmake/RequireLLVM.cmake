# Finds LLVM 22 or 23 with the AMDGPU target, or stops with one message. Defines
# Quadrille::LLVM, which every library links. The installed package uses this too.

# The first that is found is taken.
set(quadrille_llvm_versions 22 23)

function(quadrille_reject_llvm problem)
  list(JOIN quadrille_llvm_versions " or " wanted)
  list(GET quadrille_llvm_versions 0 first)
  message(FATAL_ERROR "Quadrille needs LLVM ${wanted} with the AMDGPU target, but "
    "${problem}. On Debian, install llvm-${first}-dev and llvm-${first}-tools; or point "
    "-DLLVM_DIR at the lib/cmake/llvm folder of another copy.")
endfunction()

if(QUADRILLE_LLVM_VERSION)
  if(NOT QUADRILLE_LLVM_VERSION IN_LIST quadrille_llvm_versions)
    quadrille_reject_llvm("QUADRILLE_LLVM_VERSION is ${QUADRILLE_LLVM_VERSION}")
  endif()
  set(quadrille_llvm_versions ${QUADRILLE_LLVM_VERSION})
endif()

if(CMAKE_PROJECT_NAME STREQUAL "LLVM")
  # An external project inside LLVM's own build.
  set(LLVM_INCLUDE_DIRS "${LLVM_MAIN_INCLUDE_DIR}" "${LLVM_INCLUDE_DIR}")
else()
  set(quadrille_requested_llvm "${LLVM_DIR}")
  foreach(version IN LISTS quadrille_llvm_versions)
    if(quadrille_requested_llvm)
      # find_package would quietly move on from a wrong LLVM_DIR to another copy.
      find_package(LLVM ${version}.1 QUIET CONFIG PATHS "${quadrille_requested_llvm}" NO_DEFAULT_PATH)
    else()
      find_package(LLVM ${version}.1 QUIET CONFIG PATHS /usr/lib/llvm-${version})
    endif()
    if(LLVM_FOUND)
      break()
    endif()
  endforeach()
  if(NOT LLVM_FOUND AND quadrille_requested_llvm)
    quadrille_reject_llvm("${quadrille_requested_llvm} does not hold it")
  elseif(NOT LLVM_FOUND)
    quadrille_reject_llvm("found none")
  endif()
endif()

if(NOT LLVM_VERSION_MAJOR IN_LIST quadrille_llvm_versions)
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
