include("$ENV{ASCEND_HOME_PATH}/compiler/tikcpp/ascendc_kernel_cmake/ascendc.cmake")

ascendc_library(plain ${TYPE} plain.cpp include/shape.h)
ascendc_include_directories(plain PRIVATE include)
ascendc_compile_definitions(plain PRIVATE -DONE=1 "$<$<BOOL:ON>:TWO=2>" "$<$<BOOL:OFF>:TWO=3>")
ascendc_compile_options(plain PRIVATE --cce-auto-sync=off -mllvm -cce-aicore-stack-size=0x8000
  -forward-options-to-host-compiler -DTHREE=3)

ascendc_library(scratch STATIC scratch.cpp)
ascendc_compile_definitions(scratch PRIVATE HAVE_WORKSPACE -DHAVE_TILING)
