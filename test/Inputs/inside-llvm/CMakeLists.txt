# Stands in for LLVM's own build, with the variables and generators that it has.
cmake_minimum_required(VERSION 3.21)
project(LLVM C CXX)

find_package(LLVM REQUIRED CONFIG)
set(LLVM_MAIN_INCLUDE_DIR ${LLVM_INCLUDE_DIRS})
add_custom_target(tablegen COMMAND true BYPRODUCTS generated.inc)
add_dependencies(intrinsics_gen tablegen)
add_subdirectory("${QUADRILLE_SOURCE}" quadrille)
