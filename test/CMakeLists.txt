find_program(QUADRILLE_LIT NAMES lit llvm-lit HINTS "${LLVM_TOOLS_BINARY_DIR}")
if(NOT QUADRILLE_LIT)
  message(FATAL_ERROR "The tests need lit. On Debian, install llvm-22-tools; "
    "or configure with -DQUADRILLE_BUILD_TESTS=OFF.")
endif()

add_test(NAME lit
  COMMAND "${QUADRILLE_LIT}" -sv "${CMAKE_CURRENT_SOURCE_DIR}"
    "-Dbuild=${PROJECT_BINARY_DIR}" "-Dllvm_tools=${LLVM_TOOLS_BINARY_DIR}")
