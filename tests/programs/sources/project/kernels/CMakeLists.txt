set(CMAKE_AICPU_STANDARD 14)
add_library(kernels STATIC answer.cpp)
set_source_files_properties(answer.cpp PROPERTIES LANGUAGE AICPU)
target_compile_definitions(kernels PRIVATE IN_CMAKE "GREETING=\"two words\"")
target_compile_options(kernels PRIVATE --cce-aicpu-L$ENV{ASCEND_HOME_PATH}/lib64/device/lib64
                       --cce-aicpu-laicpu_api -D_GLIBCXX_USE_CXX11_ABI=0)
