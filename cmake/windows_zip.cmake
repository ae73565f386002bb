# A script for the target `zip` of windows.cmake, which passes its variables.

cmake_minimum_required(VERSION 3.22)
set(folder ${BUILD}/zip/flipbook)
file(REMOVE_RECURSE ${BUILD}/zip)

# Follows the imports. What conda-forge does not have comes with Windows 10, and so does the universal C runtime.
set(wanted cairo.dll iconv.dll)
while(wanted)
  list(POP_FRONT wanted name)
  string(TOLOWER ${name} name)
  if(NOT EXISTS ${LIBRARIES}/bin/${name} OR name MATCHES "^(api-ms-|ucrtbase)" OR name IN_LIST taken)
    continue()
  endif()
  list(APPEND taken ${name})
  foreach(destination ${BUILD} ${folder})
    file(COPY ${LIBRARIES}/bin/${name} DESTINATION ${destination})
  endforeach()
  execute_process(COMMAND ${OBJDUMP} -p ${LIBRARIES}/bin/${name} OUTPUT_VARIABLE headers COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "DLL Name: [^\n]+" imports "${headers}")
  list(TRANSFORM imports REPLACE "DLL Name: " "")
  list(APPEND wanted ${imports})
endwhile()

# The licences of the packages that those files came from.
file(GLOB records ${LIBRARIES}/../conda-meta/*.json)
list(JOIN taken "|" any_taken)
foreach(record ${records})
  file(READ ${record} json)
  if(json MATCHES "Library/bin/(${any_taken})")
    string(JSON package GET "${json}" name)
    string(JSON unpacked GET "${json}" extracted_package_dir)
    string(JSON version GET "${json}" version)
    string(JSON licence GET "${json}" license)
    file(APPEND ${folder}/licences/packages.txt "${package} ${version}, as conda-forge builds it: ${licence}\n")
    if(EXISTS ${unpacked}/info/licenses)
      file(COPY ${unpacked}/info/licenses/ DESTINATION ${folder}/licences/${package})
    endif()
  endif()
endforeach()

file(COPY ${NOTICES} DESTINATION ${folder}/licences)
file(COPY ${BUILD}/flipbook.exe ${SOURCE}/README.md ${SOURCE}/LICENSE ${SOURCE}/docs ${SOURCE}/samples
     DESTINATION ${folder})
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${BUILD}/flipbook-windows.zip --format=zip flipbook
                WORKING_DIRECTORY ${BUILD}/zip COMMAND_ERROR_IS_FATAL ANY)
