cmake_minimum_required(VERSION 3.21)
project(CustomRule C CXX)

if(NOT TARGET Quadrille::Testing)
  find_package(Quadrille REQUIRED COMPONENTS Testing)
endif()

add_executable(custom-rule
  FirstSample.cpp FirstSampleTest.cpp
  LowField.cpp LowFieldTest.cpp)
target_link_libraries(custom-rule PRIVATE Quadrille::Testing GTest::gtest_main)

enable_testing()
add_test(NAME custom-rule COMMAND custom-rule)
