cmake_minimum_required(VERSION 3.16)

# These come before project(), which needs to know the two languages.
find_package(ASC REQUIRED)
find_package(AICPU REQUIRED)
project(hello LANGUAGES ASC AICPU CXX)

add_executable(demo ../hello/hello.aicpu ../hello/main.asc)
set_target_properties(demo PROPERTIES LINKER_LANGUAGE ASC)
target_compile_options(demo PRIVATE $<$<COMPILE_LANGUAGE:ASC>:--npu-arch=dav-2201>)
