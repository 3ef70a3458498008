# A program for each library, which links no other.
cmake_minimum_required(VERSION 3.21)
project(Alone C CXX)
find_package(Quadrille REQUIRED)
enable_testing()

foreach(library CallLowering Combiner Guards Legalizer RegBankSelect WQM)
  set(header ${library})
  set(pass ${library})
  if(library STREQUAL CallLowering)
    set(header PackedCallLowering)
  elseif(library STREQUAL Guards)
    set(pass FoldGuard)
  endif()
  file(CONFIGURE OUTPUT ${library}.cpp CONTENT [[
    #include "quadrille/@library@/@header@.h"
    #include "llvm/Pass.h"
    int main() {
      return !quadrille::create@pass@Pass()->getPassName().starts_with("Quadrille");
    }]] @ONLY)
  add_executable(${library} ${CMAKE_BINARY_DIR}/${library}.cpp)
  target_link_libraries(${library} PRIVATE Quadrille::${library})
  add_test(NAME ${library} COMMAND ${library})
endforeach()

# LLVM's classes must have one layout on both sides of our headers.
foreach(library CallLowering Combiner Guards Legalizer RegBankSelect WQM Pipeline)
  add_library(Layout${library} OBJECT ../layout.cpp)
  target_link_libraries(Layout${library} PRIVATE Quadrille::${library})
endforeach()
