# Writes the man page. Its commands and options are the program's own --help, so that they cannot go stale.

function(help result)
    execute_process(COMMAND ${CMAKE_COMMAND} -E env ASAN_OPTIONS=detect_leaks=0 ${program} ${ARGN} --help
        OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

# Each option, with its help on the same line or the next, becomes a tagged paragraph.
function(asRoff text result)
    string(REGEX REPLACE "\n\n(Metrics:|Commands, ).*" "\n" text "${text}")
    string(REGEX REPLACE "\n(Positionals|Options):\n" "" text "${text}")
    string(REGEX REPLACE "\n   +" "  " text "${text}")
    string(REPLACE "\\" "\\e" text "${text}")
    string(REPLACE "-" "\\-" text "${text}")
    string(REGEX REPLACE "\n(Usage: [^\n]*)" "\n.PP\n\\1" text "${text}")
    string(REGEX REPLACE "\n  (([^ \n]| [^ \n])+)  +" "\n.TP\n\\\\fB\\1\\\\fR\n" text "${text}")
    string(REGEX REPLACE "\n\n+" "\n" text "${text}")
    set(${result} "${text}" PARENT_SCOPE)
endfunction()

help(overview)
asRoff("${overview}" WINDOW)
string(REGEX REPLACE ".*\nCommands, [^\n]*" "" listing "${overview}")
string(REGEX MATCHALL "\n  [a-z]+( [a-z]+)? " names "${listing}")
foreach(name IN LISTS names)
    string(STRIP "${name}" name)
    string(REPLACE " " ";" words "${name}")
    help(text ${words})
    asRoff("${text}" text)
    string(APPEND COMMANDS ".SS ${name}\n${text}")
endforeach()

configure_file(${CMAKE_CURRENT_LIST_DIR}/sweepscope.1.in ${output} @ONLY)
execute_process(COMMAND gzip -9nfk ${output} COMMAND_ERROR_IS_FATAL ANY)
