# A library for the AI CPU, as real projects build it: the cross tools are CMake's compilers.
cmake_minimum_required(VERSION 3.16)
project(kernels C CXX)

add_library(kernels SHARED entries.cpp counter.c)
set_target_properties(kernels PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_compile_definitions(kernels PRIVATE _FORTIFY_SOURCE=2)
target_compile_options(kernels PRIVATE
    -O2 -Wall -Werror -march=armv8.2-a -mtune=cortex-a55 -fstack-protector-all -frename-registers)
