add_library(QuadrilleShim MODULE Shim.cpp)
target_compile_features(QuadrilleShim PRIVATE cxx_std_17)
target_compile_options(QuadrilleShim PRIVATE ${quadrille_warnings} -fno-exceptions)
target_include_directories(QuadrilleShim PRIVATE "${PROJECT_SOURCE_DIR}/Plugin")
target_compile_definitions(QuadrilleShim PRIVATE
  QUADRILLE_LLVM_SONAME="$<TARGET_SONAME_FILE_NAME:LLVM>")
target_link_libraries(QuadrilleShim PRIVATE ${CMAKE_DL_LIBS})
# A program may bring a C++ runtime of its own.
target_link_options(QuadrilleShim PRIVATE -static-libstdc++ LINKER:--exclude-libs,ALL)
set_target_properties(QuadrilleShim PROPERTIES
  PREFIX ""
  CXX_VISIBILITY_PRESET hidden
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")

quadrille_program(quadrille-exec Main.cpp)
target_link_libraries(quadrille-exec PRIVATE QuadrilleFlags)
add_dependencies(quadrille-exec Quadrille QuadrilleShim)
set_target_properties(quadrille-exec PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/bin>")

if(QUADRILLE_INSTALL)
  install(TARGETS QuadrilleShim LIBRARY DESTINATION ${quadrille_home}lib)
  quadrille_install_command(quadrille-exec)
endif()
