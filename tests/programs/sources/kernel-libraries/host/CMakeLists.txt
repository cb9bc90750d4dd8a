add_executable(demo main.cpp)
target_link_libraries(demo PRIVATE plain scratch ascendcl)
target_compile_definitions(demo PRIVATE _GLIBCXX_USE_CXX11_ABI=${ABI})

# The suffix keeps clang-tidy away, which cannot find a generated header.
configure_file(from_c.c.in from_c.c COPYONLY)
add_executable(from_c "${CMAKE_CURRENT_BINARY_DIR}/from_c.c")
target_link_libraries(from_c plain)
