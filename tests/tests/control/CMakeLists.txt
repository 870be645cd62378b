cmake_minimum_required(VERSION 3.18)
project(standoff_c_tests LANGUAGES C)

add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_subdirectory(../../../core/c/example example)
add_executable(sizes sizes.c)
target_link_libraries(sizes standoff)
target_include_directories(sizes PRIVATE "${CMAKE_BINARY_DIR}")
set_target_properties(sizes PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
add_executable(api api.c)
target_link_libraries(api standoff)
standoff_add_model(api arm_model "${MODEL}")
standoff_add_model(api fitted_model "${CMAKE_BINARY_DIR}/fitted.standoff")

add_executable(float_mode float_mode.c)
target_link_libraries(float_mode standoff)
standoff_add_model(float_mode arm_model "${MODEL}")
standoff_add_model(float_mode fitted_model "${CMAKE_BINARY_DIR}/fitted.standoff")

add_library(own_library STATIC own_library.c)
add_executable(beside_own neighbours.c)
set_source_files_properties(own_library.c neighbours.c PROPERTIES COMPILE_OPTIONS -fno-builtin)
# By its path, since the target would bring `-lm` in between.
target_link_libraries(beside_own "$<TARGET_FILE:standoff>" own_library)
target_include_directories(beside_own PRIVATE ../../../core/c/include)
add_dependencies(beside_own standoff)
standoff_add_model(beside_own arm_model "${MODEL}")

if(STANDOFF_RUST_TARGET)
  set(target_flag --target ${STANDOFF_RUST_TARGET})
endif()
add_custom_command(OUTPUT libsecond_library.a DEPENDS second_library.rs
  COMMAND rustc --edition 2024 --crate-type staticlib -O -C panic=abort ${target_flag}
          "${CMAKE_CURRENT_SOURCE_DIR}/second_library.rs")
add_executable(beside_rust neighbours.c libsecond_library.a)
target_compile_definitions(beside_rust PRIVATE RUST)
target_link_libraries(beside_rust standoff "${CMAKE_CURRENT_BINARY_DIR}/libsecond_library.a")
standoff_add_model(beside_rust arm_model "${MODEL}")
