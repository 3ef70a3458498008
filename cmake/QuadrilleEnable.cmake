# quadrille_enable(<target> [OFFLOAD])
#
# Has clang compile and link the target's GPU code with Quadrille, and do so
# again when the plugin changes. OFFLOAD is for HIP and OpenMP, and implied by
# their usual flags and by .hip sources.
function(quadrille_enable target)
  cmake_parse_arguments(PARSE_ARGV 1 arg OFFLOAD "" "")
  if(NOT TARGET ${target} OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: quadrille_enable(<target> [OFFLOAD])")
  endif()
  # By the end of the folder, the target has all its sources and flags.
  cmake_language(EVAL CODE
    "cmake_language(DEFER CALL quadrille_enable_now [[${target}]] ${arg_OFFLOAD})")
endfunction()

function(quadrille_enable_now target offload)
  set(clues "${CMAKE_C_FLAGS} ${CMAKE_CXX_FLAGS}")
  foreach(property SOURCES COMPILE_OPTIONS COMPILE_FLAGS LINK_OPTIONS LINK_LIBRARIES)
    get_property(${property} TARGET ${target} PROPERTY ${property})
    string(APPEND clues " ${${property}} ")
  endforeach()
  get_property(folder GLOBAL PROPERTY QUADRILLE_PLUGIN_DIR)
  set(configuration "${folder}/quadrille.cfg")
  if(offload OR clues MATCHES "\\.hip[; ]|-x[; ]?hip|--offload-arch|-fopenmp-targets|hip::device")
    set(configuration "${folder}/quadrille-offload.cfg")
  endif()

  # ccache reads the file only if its name is an argument of its own.
  target_compile_options(${target} PRIVATE "SHELL:--config \"${configuration}\"")
  target_link_options(${target} PRIVATE "--config=${configuration}")
  add_dependencies(${target} Quadrille::Plugin)

  set(inputs "${configuration}" "${folder}/Quadrille.so")
  set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${inputs})
  get_property(home TARGET ${target} PROPERTY SOURCE_DIR)
  list(FILTER SOURCES EXCLUDE REGEX "\\$<")
  foreach(source IN LISTS SOURCES)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${home}")
    set_property(SOURCE "${source}" TARGET_DIRECTORY ${target}
      APPEND PROPERTY OBJECT_DEPENDS ${inputs})
  endforeach()
endfunction()
