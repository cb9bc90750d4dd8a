# ascendc_library, ascendc_fatbin_library and their three helper commands.
#
# For each source, aicpu-stubs writes a file that includes it and adds the stubs, and aicpu-cc
# compiles that file. Both are custom commands. So no language has to be enabled, the commands work
# in any folder, and the project's flags for host code do not reach the kernels, as with CANN.
get_filename_component(_aicpu_tree "${CMAKE_CURRENT_LIST_DIR}/../cann" ABSOLUTE)
set_property(GLOBAL PROPERTY AICPU_TREE "${_aicpu_tree}")
if(NOT ASCEND_CANN_PACKAGE_PATH)
  set(ASCEND_CANN_PACKAGE_PATH "${_aicpu_tree}")
endif()

# The functions keep these policies, whichever version the project asks for.
cmake_policy(PUSH)
cmake_policy(VERSION 3.16...3.25)

function(_aicpu_check_setup command)
  if(CMAKE_VERSION VERSION_LESS 3.20)
    message(FATAL_ERROR "aicpu's ${command} needs CMake 3.20 or later, to track included files")
  endif()
  if(RUN_MODE AND NOT RUN_MODE MATCHES "^(cpu|sim|npu)$")
    message(FATAL_ERROR "RUN_MODE is '${RUN_MODE}'; it takes cpu, sim or npu")
  endif()
endfunction()

# Sets `result` to the flags of the target's kernels. What the helper commands add is read later,
# when the build files are written.
function(_aicpu_kernel_flags result target)
  string(TOUPPER "${CMAKE_BUILD_TYPE}" type)
  set(for_DEBUG -O0 -g)
  set(for_RELEASE -O3 -DNDEBUG)
  set(for_RELWITHDEBINFO -O2 -g -DNDEBUG)
  set(for_MINSIZEREL -Os -DNDEBUG)
  set(flags -O2)
  if(DEFINED for_${type})
    set(flags ${for_${type}})
  endif()
  list(APPEND flags -fPIC -D__AICPU_KERNEL_LIBRARY__)
  if(SOC_VERSION)
    list(APPEND flags "--npu-soc=${SOC_VERSION}")
  endif()
  set(prefix_DEFINITIONS -D)
  set(prefix_FOLDERS -I)
  set(prefix_OPTIONS "")
  foreach(kind DEFINITIONS FOLDERS OPTIONS)
    set(prefix "${prefix_${kind}}")
    set(items "$<TARGET_GENEX_EVAL:${target},$<TARGET_PROPERTY:${target},AICPU_${kind}>>")
    set(joined "$<JOIN:${items},$<SEMICOLON>${prefix}>")
    list(APPEND flags "$<$<NOT:$<STREQUAL:${joined},>>:${prefix}${joined}>")
  endforeach()
  set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# Adds the commands that compile the sources in ARGN. `kind` is library or binary. Sets `stubs` and
# `objects` to the files that they make.
function(_aicpu_compile_kernels target kind tree folder)
  _aicpu_kernel_flags(flags ${target})
  set(compiler ${CMAKE_CXX_COMPILER_LAUNCHER} "${tree}/bin/aicpu-cc")
  # ccache passes on a language that it does not know, so it goes behind the driver.
  if(CMAKE_CXX_COMPILER_LAUNCHER MATCHES "^([^;]*/)?ccache$")
    set(compiler "${tree}/bin/aicpu-cc" "--launcher=${CMAKE_CXX_COMPILER_LAUNCHER}")
  endif()
  if(CMAKE_EXPORT_COMPILE_COMMANDS)
    list(APPEND compiler "--record-command=${CMAKE_BINARY_DIR}")
  endif()

  # For Make, CMake adds each new depfile to a cache, and never drops a name from it. A header that
  # has been deleted would then make every build compile again. Without the cache, CMake reads only
  # the current depfiles.
  set(forget_old_files "")
  if(CMAKE_GENERATOR MATCHES Makefiles)
    set(forget_old_files COMMAND "${CMAKE_COMMAND}" -E rm -f
      "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/compiler_depend.internal")
  endif()

  file(MAKE_DIRECTORY "${folder}")
  set(stubs "")
  set(objects "")
  foreach(given IN LISTS ARGN)
    get_filename_component(source "${given}" ABSOLUTE)
    get_filename_component(name "${source}" NAME)
    # Sources in different folders may have the same name.
    string(MD5 digest "${source}")
    string(SUBSTRING "${digest}" 0 8 digest)
    set(stub "${folder}/${name}-${digest}.asc")
    if(name MATCHES "^$|\\.(h|hh|hpp|hxx)$" OR given STREQUAL "" OR stub IN_LIST stubs)
      continue()
    endif()
    add_custom_command(OUTPUT "${stub}"
      COMMAND "${tree}/bin/aicpu-stubs" ${kind} "${source}" "${stub}" ${flags}
      DEPENDS "${source}" "${tree}/bin/aicpu-stubs"
      DEPFILE "${stub}.d"
      COMMENT "Finding the kernels of ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    add_custom_command(OUTPUT "${stub}.o"
      ${forget_old_files}
      COMMAND ${compiler} ${flags} -MD -MF "${stub}.o.d" -c "${stub}" -o "${stub}.o"
      DEPENDS "${stub}" "${tree}/bin/aicpu-cc"
      DEPFILE "${stub}.o.d"
      COMMENT "Building the kernels of ${name}"
      COMMAND_EXPAND_LISTS VERBATIM)
    list(APPEND stubs "${stub}")
    list(APPEND objects "${stub}.o")
  endforeach()
  if(NOT objects)
    message(FATAL_ERROR "the kernel library ${target} has no source files")
  endif()
  set(stubs "${stubs}" PARENT_SCOPE)
  set(objects "${objects}" PARENT_SCOPE)
endfunction()

function(ascendc_library target)
  get_property(tree GLOBAL PROPERTY AICPU_TREE)
  _aicpu_check_setup(ascendc_library)
  set(sources ${ARGN})
  set(type STATIC)
  if(sources MATCHES "^(STATIC|SHARED)(;|$)")
    list(POP_FRONT sources type)
  endif()
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels")
  _aicpu_compile_kernels(${target} library "${tree}" "${folder}" ${sources})

  set(headers "${folder}/include")
  file(MAKE_DIRECTORY "${headers}")
  list(TRANSFORM stubs APPEND .json OUTPUT_VARIABLE lists)
  add_custom_command(OUTPUT "${folder}/headers.stamp"
    BYPRODUCTS "${headers}/aicpu_kernels.h"
    COMMAND "${tree}/bin/aicpu-stubs" headers "${headers}" ${lists}
    COMMAND "${CMAKE_COMMAND}" -E touch "${folder}/headers.stamp"
    DEPENDS ${stubs}
    COMMENT "Writing the launch headers of ${target}"
    VERBATIM)

  add_library(${target} ${type} ${objects} "${folder}/headers.stamp")
  # With properties, the project may still use either form of target_link_libraries.
  get_filename_component(runtime "${tree}/lib64/libaicpu.so" REALPATH)
  set(libraries "${runtime}" ascendc_runtime stdc++ m pthread)
  set_property(TARGET ${target} APPEND PROPERTY LINK_LIBRARIES ${libraries})
  set_property(TARGET ${target} APPEND PROPERTY INTERFACE_LINK_LIBRARIES ${libraries})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX AICPU_HAS_KERNELS TRUE)
  target_link_directories(${target} PUBLIC "${tree}/lib64")
  target_include_directories(${target} INTERFACE
    "$<BUILD_INTERFACE:${headers}>" "$<INSTALL_INTERFACE:include/${target}>")
  target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${tree}/include>")
  install(TARGETS ${target} ARCHIVE DESTINATION lib LIBRARY DESTINATION lib)
  install(DIRECTORY "${headers}/" DESTINATION "include/${target}")
endfunction()

# The file has the name of an object, but here it is a shared library. With -Bsymbolic it runs its
# own kernels, even if the program has others of the same names.
function(ascendc_fatbin_library target)
  get_property(tree GLOBAL PROPERTY AICPU_TREE)
  _aicpu_check_setup(ascendc_fatbin_library)
  _aicpu_compile_kernels(${target} binary "${tree}"
    "${CMAKE_CURRENT_BINARY_DIR}/${target}.kernels" ${ARGN})
  _aicpu_kernel_flags(flags ${target})
  set(folder "${CMAKE_CURRENT_BINARY_DIR}/fatbin/${target}")
  add_custom_command(OUTPUT "${folder}/${target}.o"
    COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
    COMMAND "${tree}/bin/aicpu-cc" ${flags} -shared -Wl,-Bsymbolic ${objects}
      -o "${folder}/${target}.o"
    DEPENDS ${objects}
    COMMENT "Linking the AI Core binary ${target}.o"
    COMMAND_EXPAND_LISTS VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${folder}/${target}.o")
  set_target_properties(${target} PROPERTIES AICPU_HAS_KERNELS TRUE)
  install(FILES "${folder}/${target}.o" DESTINATION "fatbin/${target}")
endfunction()

# Adds ARGN to a kernel library's settings of this kind, or to `property` of any other target.
function(_aicpu_add_settings command target kind property)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "${command}: there is no target named '${target}'")
  endif()
  get_target_property(has_kernels ${target} AICPU_HAS_KERNELS)
  if(has_kernels)
    set_property(TARGET ${target} APPEND PROPERTY AICPU_${kind} ${ARGN})
  elseif(kind STREQUAL "OPTIONS")
    # Only aicpu-cc knows the vendor's options. SHELL: keeps CMake from dropping a repeated word.
    list(JOIN ARGN "\" \"" words)
    set_property(TARGET ${target} APPEND PROPERTY ${property}
      "$<$<COMPILE_LANGUAGE:ASC>:SHELL:\"${words}\">")
  else()
    set_property(TARGET ${target} APPEND PROPERTY ${property} ${ARGN})
  endif()
endfunction()

# Sets `result` to ARGN, less the words that say whom a setting is for.
function(_aicpu_plain_settings result)
  set(items ${ARGN})
  list(REMOVE_ITEM items PRIVATE PUBLIC INTERFACE -forward-options-to-host-compiler)
  set(${result} "${items}" PARENT_SCOPE)
endfunction()

function(ascendc_compile_definitions target)
  _aicpu_plain_settings(items ${ARGN})
  list(TRANSFORM items REPLACE "(^|>:)-D" "\\1")
  _aicpu_add_settings(ascendc_compile_definitions ${target} DEFINITIONS COMPILE_DEFINITIONS ${items})
endfunction()

function(ascendc_compile_options target)
  _aicpu_plain_settings(items ${ARGN})
  if(NOT items STREQUAL "")
    _aicpu_add_settings(ascendc_compile_options ${target} OPTIONS COMPILE_OPTIONS ${items})
  endif()
endfunction()

function(ascendc_include_directories target)
  _aicpu_plain_settings(items ${ARGN})
  set(folders "")
  foreach(item IN LISTS items)
    if(NOT item MATCHES "^\\$<")
      get_filename_component(item "${item}" ABSOLUTE)
    endif()
    list(APPEND folders "${item}")
  endforeach()
  _aicpu_add_settings(ascendc_include_directories ${target} FOLDERS INCLUDE_DIRECTORIES ${folders})
endfunction()

cmake_policy(POP)
