# The tools and benchmarks take the same flags.
add_library(QuadrilleFlags OBJECT Flags.cpp)
quadrille_compile_options(QuadrilleFlags)
target_precompile_headers(QuadrilleFlags REUSE_FROM QuadrillePrecompiled)
target_include_directories(QuadrilleFlags INTERFACE .)
target_link_libraries(QuadrilleFlags PUBLIC Quadrille::Pipeline)

add_library(Quadrille MODULE Plugin.cpp)
add_library(Quadrille::Plugin ALIAS Quadrille)
quadrille_compile_options(Quadrille)
target_precompile_headers(Quadrille REUSE_FROM QuadrillePrecompiled)
set_target_properties(Quadrille PROPERTIES PREFIX "" QUADRILLE_IS_PLUGIN ON)
target_link_libraries(Quadrille PRIVATE QuadrilleFlags ${CMAKE_DL_LIBS})
# Only the entry point is exported, which also makes our own calls direct.
target_link_options(Quadrille PRIVATE LINKER:--exclude-libs,ALL)
# A file that the build has left out is then an error here, and not in llc. With
# no shared LLVM, or with a sanitizer, the host has to supply symbols.
if(LLVM_LINK_LLVM_DYLIB AND NOT QUADRILLE_STATIC_LLVM AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(Quadrille PRIVATE LINKER:--no-undefined)
endif()
# LLVM keeps our hooks until after it has closed its plugins.
target_link_options(Quadrille PRIVATE LINKER:-z,nodelete)
set_source_files_properties(Plugin.cpp PROPERTIES
  COMPILE_DEFINITIONS QUADRILLE_VERSION="${PROJECT_VERSION}")

# Tells utils/run which llc can load the plugin.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/llvm-tools-dir"
  CONTENT "${LLVM_TOOLS_BINARY_DIR}")

if(QUADRILLE_INSTALL)
  set_target_properties(Quadrille PROPERTIES EXPORT_NAME Plugin)
  install(TARGETS Quadrille EXPORT QuadrilleTargets LIBRARY DESTINATION lib)
endif()
