# find_package(linkrank 1 REQUIRED) gives linkrank::linkrank (shared) and linkrank::static.

if(TARGET linkrank::linkrank)
  return()
endif()

get_filename_component(_linkrank_prefix "${CMAKE_CURRENT_LIST_DIR}/../../.." ABSOLUTE)

add_library(linkrank::linkrank SHARED IMPORTED)
set_target_properties(linkrank::linkrank PROPERTIES
  IMPORTED_LOCATION "${_linkrank_prefix}/lib/liblinkrank.so.1"
  IMPORTED_SONAME liblinkrank.so.1
  INTERFACE_INCLUDE_DIRECTORIES "${_linkrank_prefix}/include")

add_library(linkrank::static STATIC IMPORTED)
set_target_properties(linkrank::static PROPERTIES
  IMPORTED_LOCATION "${_linkrank_prefix}/lib/liblinkrank.a"
  INTERFACE_INCLUDE_DIRECTORIES "${_linkrank_prefix}/include"
  INTERFACE_LINK_LIBRARIES "pthread;dl;rt;m")

unset(_linkrank_prefix)
