# Every kind of target, as projects for the vendor's toolchain write them.
cmake_minimum_required(VERSION 3.16)
find_package(ASC REQUIRED)
find_package(AICPU REQUIRED)
project(kinds LANGUAGES ASC AICPU CXX C)
set(CMAKE_ASC_ARCHITECTURES dav-3510 CACHE STRING "")

include_directories(include)
add_subdirectory(kernels)
set_source_files_properties(launch.cpp PROPERTIES LANGUAGE ASC)

add_library(launch_objects OBJECT launch.cpp)
set_target_properties(launch_objects PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(shared SHARED $<TARGET_OBJECTS:launch_objects>)
target_link_libraries(shared PRIVATE kernels PUBLIC ascendcl)
add_executable(from_c main.c)
target_link_libraries(from_c PRIVATE shared)

foreach(linker ASC CXX)
  add_executable(linked_by_${linker} main.c)
  target_link_libraries(linked_by_${linker} PRIVATE launch_objects kernels ascendcl c_sec m)
  set_target_properties(linked_by_${linker} PROPERTIES LINKER_LANGUAGE ${linker})
endforeach()
