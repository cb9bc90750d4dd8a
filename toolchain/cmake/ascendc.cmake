# The entry of the older CMake style. Projects include it through one of several links.
get_filename_component(_aicpu_entry "${CMAKE_CURRENT_LIST_FILE}" REALPATH)
get_filename_component(_aicpu_entry "${_aicpu_entry}" DIRECTORY)
include("${_aicpu_entry}/AicpuKernelLibraries.cmake")
