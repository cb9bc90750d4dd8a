cmake_minimum_required(VERSION 3.16)
project(kernel_library CXX)

set(SOC_VERSION Ascend910B3 CACHE STRING "The chip")
set(ASCEND_CANN_PACKAGE_PATH "$ENV{ASCEND_HOME_PATH}" CACHE PATH "The root of the toolkit")
include("${ASCEND_CANN_PACKAGE_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake")

# The library's .cpp files are Ascend C. Each kernel gets a header, aclrtlaunch_NAME.h.
ascendc_library(kernels STATIC offset.cpp)
ascendc_compile_definitions(kernels PRIVATE BLOCK_LENGTH=64)

# The host is ordinary C++. Linking the library also gives it that header.
add_executable(demo main.cpp)
target_compile_definitions(demo PRIVATE BLOCK_LENGTH=64)
target_link_libraries(demo PRIVATE kernels)
