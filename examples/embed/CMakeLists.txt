cmake_minimum_required(VERSION 3.21)
project(Embed C CXX)

# With FetchContent or add_subdirectory, the targets are there already.
if(NOT TARGET Quadrille::Pipeline)
  find_package(Quadrille REQUIRED)
endif()

add_executable(embed embed.cpp)
target_link_libraries(embed PRIVATE Quadrille::Pipeline)

add_executable(embed-c embed.c)
target_link_libraries(embed-c PRIVATE Quadrille::Pipeline)
