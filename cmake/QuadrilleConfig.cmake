# find_package(Quadrille)

# LLVM's package probes for its own dependencies with the C compiler, and a C
# program needs the C++ runtime to link.
enable_language(C)
enable_language(CXX)

include("${CMAKE_CURRENT_LIST_DIR}/RequireLLVM.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/QuadrilleTargets.cmake")

find_package(GTest QUIET)
if(GTest_FOUND)
  include("${CMAKE_CURRENT_LIST_DIR}/QuadrilleTestingTargets.cmake" OPTIONAL)
endif()

foreach(component IN LISTS Quadrille_FIND_COMPONENTS)
  if(Quadrille_FIND_REQUIRED_${component} AND NOT TARGET Quadrille::${component})
    set(Quadrille_FOUND FALSE)
    set(Quadrille_NOT_FOUND_MESSAGE
      "There is no Quadrille::${component}. Testing needs GoogleTest, here and where Quadrille was built.")
  endif()
endforeach()
