# cmake -Dplugin=Quadrille.so -P WriteConfigurations.cmake

file(SHA256 "${plugin}" hash)
cmake_path(GET plugin PARENT_PATH folder)
foreach(name quadrille.cfg quadrille-offload.cfg)
  configure_file("${CMAKE_CURRENT_LIST_DIR}/${name}.in" "${folder}/${name}" @ONLY)
  file(TOUCH "${folder}/${name}")
endforeach()
