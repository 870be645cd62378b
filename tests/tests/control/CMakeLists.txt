cmake_minimum_required(VERSION 3.18)
project(standoff_c_tests LANGUAGES C)

add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_subdirectory(../../../core/c/example example)
add_executable(api api.c)
target_link_libraries(api standoff)
standoff_add_model(api arm_model "${MODEL}")
standoff_add_model(api fitted_model "${CMAKE_BINARY_DIR}/fitted.standoff")
