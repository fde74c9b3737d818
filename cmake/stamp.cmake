# Runs at every build, and rewrites OUTPUT only when its text changes.
set(commit unknown)
if(EXISTS ${SOURCE}/.git)
  execute_process(COMMAND git -C ${SOURCE} describe --always --dirty --abbrev=12 --exclude=*
                  OUTPUT_VARIABLE described OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  if(described)
    set(commit ${described})
  endif()
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
#define SKERRY_BUILD_VERSION "${VERSION}"
#define SKERRY_BUILD_COMMIT "${commit}"
#define SKERRY_BUILD_COMPILER "${COMPILER}"
]])
