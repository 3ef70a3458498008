cmake_minimum_required(VERSION 3.21)
project(CustomRule C CXX)

if(NOT TARGET Quadrille::Testing)
  find_package(Quadrille REQUIRED COMPONENTS Testing)
endif()

add_executable(custom-rule
  FirstSample.cpp FirstSampleTest.cpp
  LowField.cpp LowFieldTest.cpp)
target_link_libraries(custom-rule PRIVATE Quadrille::Testing GTest::gtest_main)

add_executable(compile-with-rule Compile.cpp FirstSample.cpp)
target_link_libraries(compile-with-rule PRIVATE Quadrille::Pipeline)

enable_testing()
add_test(NAME custom-rule COMMAND custom-rule)
add_test(NAME compile-with-rule
  COMMAND compile-with-rule "${CMAKE_CURRENT_SOURCE_DIR}/resolve.ll")
set_tests_properties(compile-with-rule PROPERTIES PASS_REGULAR_EXPRESSION "dim:SQ_RSRC_IMG_2D ")
