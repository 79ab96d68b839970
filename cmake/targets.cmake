# Defines ssapasses::plugin and ssapasses::cli as the given files.
function(ssapasses_import_targets plugin command)
  if(NOT TARGET ssapasses::plugin)
    add_library(ssapasses::plugin MODULE IMPORTED GLOBAL)
    add_executable(ssapasses::cli IMPORTED GLOBAL)
    set_property(TARGET ssapasses::plugin PROPERTY IMPORTED_LOCATION "${plugin}")
    set_property(TARGET ssapasses::cli PROPERTY IMPORTED_LOCATION "${command}")
  endif()
endfunction()
