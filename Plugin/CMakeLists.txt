# The tools and benchmarks take the same flags.
add_library(QuadrilleFlags OBJECT Flags.cpp)
quadrille_compile_options(QuadrilleFlags)
target_precompile_headers(QuadrilleFlags REUSE_FROM QuadrillePrecompiled)
target_include_directories(QuadrilleFlags INTERFACE .)
target_link_libraries(QuadrilleFlags PUBLIC Quadrille::Pipeline)

add_library(Quadrille MODULE Host.cpp Plugin.cpp)
add_library(Quadrille::Plugin ALIAS Quadrille)
quadrille_compile_options(Quadrille)
target_precompile_headers(Quadrille REUSE_FROM QuadrillePrecompiled)
set_target_properties(Quadrille PROPERTIES
  PREFIX ""
  QUADRILLE_IS_PLUGIN ON
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
target_link_libraries(Quadrille PRIVATE QuadrilleFlags ${CMAKE_DL_LIBS})
# Only the entry points are exported, which also makes our own calls direct.
target_link_options(Quadrille PRIVATE LINKER:--exclude-libs,ALL)
# A file that the build has left out is then an error here, and not in llc. With
# no shared LLVM, or with a sanitizer, the host has to supply symbols.
if(quadrille_shares_llvm AND NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")
  target_link_options(Quadrille PRIVATE LINKER:--no-undefined)
endif()
quadrille_stay_loaded(Quadrille)
set_source_files_properties(Plugin.cpp PROPERTIES
  COMPILE_DEFINITIONS QUADRILLE_VERSION="${PROJECT_VERSION}")

add_library(QuadrilleSelect MODULE Select.cpp)
quadrille_compile_options(QuadrilleSelect)
target_link_libraries(QuadrilleSelect PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(QuadrilleSelect PROPERTIES
  PREFIX ""
  QUADRILLE_IS_PLUGIN ON
  LIBRARY_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}/lib>")
add_dependencies(Quadrille QuadrilleSelect)

# Clang's configuration files name the plugin's hash, for the sake of caches.
set(configurations quadrille.cfg quadrille-offload.cfg)
list(TRANSFORM configurations APPEND .in OUTPUT_VARIABLE templates)
list(TRANSFORM templates PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/")
list(TRANSFORM configurations PREPEND "${PROJECT_BINARY_DIR}/lib/")
add_custom_command(TARGET Quadrille POST_BUILD
  COMMAND "${CMAKE_COMMAND}" "-Dplugin=$<TARGET_FILE:Quadrille>"
    -P "${CMAKE_CURRENT_SOURCE_DIR}/WriteConfigurations.cmake"
  BYPRODUCTS ${configurations}
  VERBATIM)
set_target_properties(Quadrille PROPERTIES LINK_DEPENDS "${templates}")
set_property(GLOBAL PROPERTY QUADRILLE_PLUGIN_DIR "${PROJECT_BINARY_DIR}/lib")

# Tells utils/run which llc can load the plugin.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/llvm-tools-dir"
  CONTENT "${LLVM_TOOLS_BINARY_DIR}")

if(QUADRILLE_INSTALL)
  set_target_properties(Quadrille PROPERTIES EXPORT_NAME Plugin)
  install(TARGETS Quadrille EXPORT QuadrilleTargets LIBRARY DESTINATION ${quadrille_home}lib)
  install(TARGETS QuadrilleSelect LIBRARY DESTINATION ${quadrille_home}lib)
  install(FILES ${configurations} DESTINATION ${quadrille_home}lib)
endif()
