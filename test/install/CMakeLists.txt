# A user's project. It takes ssapasses from the git repository at URL, or else as installed.
cmake_minimum_required(VERSION 3.21)
project(user C)

if(URL)
  include(FetchContent)
  FetchContent_Declare(ssapasses GIT_REPOSITORY "${URL}" GIT_TAG tried)
  FetchContent_MakeAvailable(ssapasses)
else()
  find_package(ssapasses 0.1 REQUIRED)
endif()

add_library(gcd OBJECT ../../examples/gcd.c)
add_dependencies(gcd ssapasses::plugin)
target_compile_options(gcd PRIVATE -O2 -Rpass=mem2reg-rs "-fpass-plugin=$<TARGET_FILE:ssapasses::plugin>")
