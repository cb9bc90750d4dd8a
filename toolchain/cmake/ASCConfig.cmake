# Lets project() and enable_language() know the ASC language, and defines the ascendc_* commands.
get_filename_component(_aicpu_config_dir "${CMAKE_CURRENT_LIST_DIR}" REALPATH)
include("${_aicpu_config_dir}/../../aicpu/cmake/AicpuLanguages.cmake")
include("${_aicpu_config_dir}/../../aicpu/cmake/AicpuKernelLibraries.cmake")
