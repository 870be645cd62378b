# A guarded loop on a simulated arm, for this machine or, with cortex-m4.cmake, for QEMU's mps2-an386.
cmake_minimum_required(VERSION 3.18)
project(standoff_example LANGUAGES C)

set(MODEL "" CACHE FILEPATH "What `standoff bake` made of docs/example/arm.urdf, with its arm.h beside it")
get_filename_component(baked "${MODEL}" DIRECTORY)
if(NOT EXISTS "${baked}/arm.h")
  message(FATAL_ERROR "Bake docs/example/arm.urdf with `-o arm.standoff --c-header arm.h`, and give -DMODEL=PATH/arm.standoff")
endif()

add_subdirectory(.. standoff)
add_executable(example loop.c simulated_board.c)
target_link_libraries(example standoff)
target_include_directories(example PRIVATE "${baked}")
