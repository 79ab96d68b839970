# Drives Cargo, the tests, installation and packaging. The build itself is Cargo's.
cmake_minimum_required(VERSION 3.21)
file(STRINGS Cargo.toml version REGEX "^version = ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(ssapasses VERSION ${version} DESCRIPTION "LLVM passes written in Rust" LANGUAGES NONE)

set(LLVM_CONFIG "$ENV{LLVM_CONFIG}" CACHE STRING "The llvm-config of LLVM 19 to 23; empty to find LLVM 22")
find_program(CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" REQUIRED)
set(with_llvm "${CMAKE_COMMAND}" -E env "LLVM_CONFIG=${LLVM_CONFIG}" "CARGO_TARGET_DIR=${PROJECT_BINARY_DIR}/cargo")
execute_process(COMMAND ${with_llvm} "${PROJECT_SOURCE_DIR}/utils/llvm-config" --version
  OUTPUT_VARIABLE llvm_version OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
message(STATUS "ssapasses: building for LLVM ${llvm_version}")

set(plugin "${PROJECT_BINARY_DIR}/cargo/release/libssapasses.so")
set(command "${PROJECT_BINARY_DIR}/cargo/release/ssapasses")
add_custom_target(ssapasses-build ALL
  COMMAND ${with_llvm} "${CARGO}" build --release --locked -p ssapasses -p ssapasses-cli
  BYPRODUCTS "${plugin}" "${command}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)
add_custom_target(check-ssapasses
  COMMAND ${with_llvm} "${CARGO}" test --workspace --locked
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" USES_TERMINAL VERBATIM)

# A project that fetches this one gets the targets that an installed package gives.
include(cmake/targets.cmake)
ssapasses_import_targets("${plugin}" "${command}")
add_dependencies(ssapasses::plugin ssapasses-build)
add_dependencies(ssapasses::cli ssapasses-build)

include(CMakePackageConfigHelpers)
set(package_folder lib/cmake/ssapasses)
configure_package_config_file(cmake/config.cmake.in ssapasses-config.cmake INSTALL_DESTINATION ${package_folder})
write_basic_package_version_file(ssapasses-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES "${plugin}" DESTINATION lib)
install(PROGRAMS "${command}" DESTINATION bin)
install(FILES LICENSE DESTINATION share/doc/ssapasses)
install(FILES cmake/targets.cmake "${PROJECT_BINARY_DIR}/ssapasses-config.cmake"
  "${PROJECT_BINARY_DIR}/ssapasses-config-version.cmake" DESTINATION ${package_folder})

if(PROJECT_IS_TOP_LEVEL)
  string(REGEX MATCH "^[0-9]+" llvm_major "${llvm_version}")
  set(CPACK_GENERATOR DEB TGZ)
  set(CPACK_PACKAGE_FILE_NAME ssapasses-${version}-llvm${llvm_major}-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_CONTACT ssapasses)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # The search above can stop at the link to libLLVM in Debian's development package.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libllvm${llvm_major})
  include(CPack)
endif()
