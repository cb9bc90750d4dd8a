cmake_minimum_required(VERSION 3.16)
project(libraries C CXX)

# These flags are for the hosts, and must not reach the kernels.
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_compile_definitions(FOR_HOSTS)

# The hosts come first, so that only the dependencies put their headers before them.
add_subdirectory(host)
add_subdirectory(kernels)
