# A guarded move on a Franka arm. See docs/tasks/franka.md.
cmake_minimum_required(VERSION 3.18)
project(standoff_franka LANGUAGES C CXX)

find_package(Franka REQUIRED)
add_subdirectory(.. standoff)

add_executable(guarded_move guarded_move.cpp guarded_arm.cpp)
target_compile_features(guarded_move PRIVATE cxx_std_17)
target_compile_options(guarded_move PRIVATE -Wall -Wextra)
target_link_libraries(guarded_move standoff Franka::Franka)
