# Gives the target `standoff`: add_subdirectory() this folder, then target_link_libraries(your_program standoff).
cmake_minimum_required(VERSION 3.18)
project(standoff LANGUAGES C)

set(STANDOFF_RUST_TARGET "" CACHE STRING "Rust's name for the target, such as thumbv7em-none-eabihf; empty for this machine")
set(STANDOFF_CARGO_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
find_program(CARGO cargo REQUIRED)

if(STANDOFF_RUST_TARGET)
  set(target_flag --target ${STANDOFF_RUST_TARGET})
elseif(CMAKE_CROSSCOMPILING)
  message(FATAL_ERROR "Set STANDOFF_RUST_TARGET, such as thumbv7em-none-eabihf for a Cortex-M4F with -mfloat-abi=hard")
endif()

set(library "${STANDOFF_CARGO_DIR}/${STANDOFF_RUST_TARGET}/release/libstandoff_c.a")
add_custom_target(standoff_cargo
  COMMAND "${CMAKE_COMMAND}" -E env "CARGO_BUILD_BUILD_DIR=${STANDOFF_CARGO_DIR}"
          "${CARGO}" build --release --package standoff-c ${target_flag} --target-dir "${STANDOFF_CARGO_DIR}"
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  BYPRODUCTS "${library}"
  VERBATIM)

add_library(standoff STATIC IMPORTED GLOBAL)
add_dependencies(standoff standoff_cargo)
set_target_properties(standoff PROPERTIES
  IMPORTED_LOCATION "${library}"
  INTERFACE_INCLUDE_DIRECTORIES "${CMAKE_CURRENT_SOURCE_DIR}/include")
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  set_target_properties(standoff PROPERTIES INTERFACE_LINK_LIBRARIES "pthread;dl;m")
endif()

# Compiles the baked model at `path` into `target`, as `const uint8_t <name>[]` and `const size_t <name>_size`.
function(standoff_add_model target name path)
  get_filename_component(path "${path}" ABSOLUTE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${target}_${name}.c")
  file(WRITE "${source}" "#include <stddef.h>\n#include <stdint.h>\n"
    "const uint8_t ${name}[] = {${bytes}};\nconst size_t ${name}_size = sizeof ${name};\n")
  target_sources(${target} PRIVATE "${source}")
endfunction()
