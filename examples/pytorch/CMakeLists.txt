cmake_minimum_required(VERSION 3.20)
find_package(ASC REQUIRED)
find_package(AICPU REQUIRED)
project(ragged LANGUAGES ASC AICPU CXX)

find_package(Python REQUIRED COMPONENTS Interpreter)

# Sets a variable to the value of a Python expression.
function(ask_python variable expression)
    execute_process(
        COMMAND ${Python_EXECUTABLE} -c
            "import torch.utils.cpp_extension as tools, torch_npu; print(${expression}, end='')"
        OUTPUT_VARIABLE value COMMAND_ERROR_IS_FATAL ANY)
    set(${variable} "${value}" PARENT_SCOPE)
endfunction()
ask_python(includes "';'.join(tools.include_paths() + [torch_npu.__path__[0] + '/include'])")
ask_python(folders "';'.join(tools.library_paths() + [torch_npu.__path__[0] + '/lib'])")

# Only operator.cpp includes PyTorch's large headers, so a change in a kernel builds quickly.
add_library(ragged SHARED operator.cpp launches.asc ../rmsnorm/plan.aicpu)
set_target_properties(ragged PROPERTIES CXX_STANDARD 20)
target_include_directories(ragged SYSTEM PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:${includes}>")
target_link_directories(ragged PRIVATE ${folders})
target_link_libraries(ragged PRIVATE torch_npu torch_cpu c10)
