quadrille_library(Pipeline
  EXPORT QuadrilleTargets
  SOURCES
    C.cpp
    Enable.cpp
    Passes.cpp
    Rules.cpp
    Hooks/Attachment.cpp
    Hooks/Callback.cpp
    Hooks/Messages.cpp
    Hooks/SkipIdlePasses.cpp
    Hooks/SkipRegBankSelect.cpp
    Hooks/SkipStockWQM.cpp
    Hooks/StartStop.cpp
    Hooks/StockFlags.cpp
  DEPENDS
    Quadrille::CallLowering
    Quadrille::Combiner
    Quadrille::Legalizer
    Quadrille::RegBankSelect
    Quadrille::WQM)

# The C API for programs that link no C++, such as a JIT in Python or Julia.
if(quadrille_shares_llvm)
  add_library(QuadrilleC SHARED C.cpp)
  add_library(Quadrille::C ALIAS QuadrilleC)
  quadrille_compile_options(QuadrilleC)
  target_precompile_headers(QuadrilleC REUSE_FROM QuadrillePrecompiled)
  target_include_directories(QuadrilleC PUBLIC
    "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")
  target_link_libraries(QuadrilleC PUBLIC Quadrille::LLVM PRIVATE Quadrille::Pipeline)
  target_link_options(QuadrilleC PRIVATE LINKER:--exclude-libs,ALL)
  quadrille_stay_loaded(QuadrilleC)
  if(QUADRILLE_INSTALL)
    set_target_properties(QuadrilleC PROPERTIES EXPORT_NAME C INSTALL_RPATH_USE_LINK_PATH ON)
    install(TARGETS QuadrilleC EXPORT QuadrilleTargets
      LIBRARY DESTINATION ${quadrille_home}lib INCLUDES DESTINATION ${quadrille_home}include)
  endif()
endif()
