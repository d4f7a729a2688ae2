# Gives the target noripan::noripan, by add_subdirectory or, once installed, by find_package(noripan).
# BUILD_SHARED_LIBS=ON builds a shared library.
cmake_minimum_required(VERSION 3.18)
project(noripan VERSION 0.0.0 DESCRIPTION "Tile-game kernels" LANGUAGES C)
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

if(CMAKE_C_COMPILER_ID STREQUAL "MSVC")
  message(FATAL_ERROR "Noripan needs the vector types of GCC or Clang. With Visual Studio, configure with -T ClangCL.")
endif()
if(CMAKE_SOURCE_DIR STREQUAL PROJECT_SOURCE_DIR AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()

file(GLOB sources noripan*.c)
add_library(noripan ${sources})
add_library(noripan::noripan ALIAS noripan)
set_target_properties(noripan PROPERTIES DEFINE_SYMBOL NORIPAN_DLL POSITION_INDEPENDENT_CODE ON PUBLIC_HEADER noripan.h)
target_include_directories(noripan PUBLIC
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)

# With a section for each function, a program that links the static library takes only what it calls.
if(MSVC)
  target_compile_options(noripan PRIVATE /Gy /Gw)
else()
  target_compile_options(noripan PRIVATE -ffunction-sections -fdata-sections)
endif()
if(APPLE)
  set(link_options -Wl,-dead_strip)
elseif(MINGW OR (NOT WIN32 AND NOT EMSCRIPTEN))
  set(link_options -Wl,--gc-sections)
endif()
if(ANDROID) # Google Play requires pages of 16 KB.
  list(APPEND link_options -Wl,-z,max-page-size=16384)
endif()
target_link_options(noripan PUBLIC ${link_options})
if(EMSCRIPTEN)
  target_compile_options(noripan PRIVATE -msimd128)
endif()

install(TARGETS noripan EXPORT noripan)
install(EXPORT noripan NAMESPACE noripan:: FILE noripanConfig.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/noripan)
write_basic_package_version_file(noripanConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/noripanConfigVersion.cmake DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/noripan)

# Its paths start from its own folder, so that `cmake --install --prefix` and a later move both work.
file(RELATIVE_PATH headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN link_options " " link_options)
file(CONFIGURE OUTPUT noripan.pc @ONLY CONTENT [[
Name: noripan
Description: @PROJECT_DESCRIPTION@
Version: @PROJECT_VERSION@
Cflags: -I${pcfiledir}/@headers@
Libs: -L${pcfiledir}/.. -lnoripan @link_options@
]])
install(FILES ${PROJECT_BINARY_DIR}/noripan.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
