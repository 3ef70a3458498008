# Finds LLVM 22 with the AMDGPU target, or stops with one message.

function(quadrille_reject_llvm problem)
  message(FATAL_ERROR "Quadrille needs LLVM 22 with the AMDGPU target, but "
    "${problem}. On Debian, install llvm-22-dev and llvm-22-tools; or point "
    "-DLLVM_DIR at the lib/cmake/llvm folder of another copy.")
endfunction()

if(LLVM_DIR)
  # find_package would quietly move on from a wrong LLVM_DIR to another copy.
  set(requested_llvm "${LLVM_DIR}")
  find_package(LLVM 22.1 QUIET CONFIG PATHS "${requested_llvm}" NO_DEFAULT_PATH)
  if(NOT LLVM_FOUND)
    quadrille_reject_llvm("${requested_llvm} does not hold it")
  endif()
else()
  find_package(LLVM 22.1 QUIET CONFIG PATHS /usr/lib/llvm-22)
  if(NOT LLVM_FOUND)
    quadrille_reject_llvm("found none")
  endif()
endif()

if(NOT "AMDGPU" IN_LIST LLVM_TARGETS_TO_BUILD)
  quadrille_reject_llvm("${LLVM_DIR} was built without that target")
endif()
