# CPack runs this on the staged files. It moves them to where Debian expects them.

if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

set(share ${CPACK_TEMPORARY_DIRECTORY}/program/usr/share)
if(EXISTS ${share}/man/man1/flipbook.1)
  execute_process(COMMAND gzip -9 --no-name ${share}/man/man1/flipbook.1 COMMAND_ERROR_IS_FATAL ANY)
  # Debian's zsh looks in site-functions only below /usr/local.
  file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
endif()
file(COPY ${share}/doc/flipbook/copyright DESTINATION ${CPACK_TEMPORARY_DIRECTORY}/library/usr/share/doc/libflipbook-dev)
