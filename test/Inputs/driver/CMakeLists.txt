cmake_minimum_required(VERSION 3.21)
project(Driver C CXX)

include(FetchContent)
FetchContent_Declare(Quadrille GIT_REPOSITORY "${QUADRILLE_URL}" GIT_TAG HEAD)
FetchContent_MakeAvailable(Quadrille)

if(TARGET WQMTests OR CMAKE_BUILD_TYPE OR NOT CMAKE_CXX_FLAGS STREQUAL "-fno-rtti")
  message(FATAL_ERROR "As a subproject, Quadrille must leave the build alone.")
endif()

add_subdirectory(../embed embed)

add_library(Layout OBJECT ../layout.cpp)
target_link_libraries(Layout PRIVATE Quadrille::Legalizer)
