find_program(QUADRILLE_LIT NAMES lit llvm-lit HINTS "${LLVM_TOOLS_BINARY_DIR}")
if(NOT QUADRILLE_LIT)
  message(FATAL_ERROR "The tests need lit. On Debian, install llvm-${LLVM_VERSION_MAJOR}-tools; "
    "or configure with -DQUADRILLE_BUILD_TESTS=OFF.")
endif()

# llc has no sanitizer runtime of its own for a plugin to use.
if(QUADRILLE_SANITIZE)
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libclang_rt.asan-${CMAKE_SYSTEM_PROCESSOR}.so
    OUTPUT_VARIABLE preload OUTPUT_STRIP_TRAILING_WHITESPACE)
endif()

add_test(NAME lit
  COMMAND "${QUADRILLE_LIT}" -sv "${CMAKE_CURRENT_SOURCE_DIR}" "-Dpreload=${preload}"
    "-Dbuild=${PROJECT_BINARY_DIR}" "-Dllvm_tools=${LLVM_TOOLS_BINARY_DIR}")

add_test(NAME coverage-sweeps COMMAND quadrille-coverage -sweep -every=97)
add_test(NAME coverage-seeds COMMAND quadrille-coverage -shaders=150 -stress=100)
add_test(NAME coverage-pixels COMMAND quadrille-coverage -pixel-shaders=200)
add_test(NAME fuzz-slice COMMAND quadrille-fuzz -programs=1000 -seed=1)
# A path that no lane takes once misled the WQM verifier.
add_test(NAME coverage-dead-path COMMAND quadrille-coverage -seed=2706 -shaders=1)

foreach(way install deb enable inside-llvm subproject)
  add_test(NAME packaging-${way}
    COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/packaging.sh" ${way}
      "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}" "${LLVM_TOOLS_BINARY_DIR}"
      "-DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER}" "-DLLVM_DIR=${LLVM_DIR}")
endforeach()
