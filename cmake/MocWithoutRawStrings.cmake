# cmake -DMOC=... -DSOURCE=... -DOUTPUT=... -P MocWithoutRawStrings.cmake
#
# Qt 6.4's moc misreads raw strings that hold quotes, and then silently misses the test functions after them.
# So it gets a copy of the source without any.

file(READ ${SOURCE} rest)
set(plain "")
while(rest MATCHES "R\"([a-z]*)\\(")
    set(closing ")${CMAKE_MATCH_1}\"")
    string(FIND "${rest}" "${CMAKE_MATCH_0}" start)
    string(SUBSTRING "${rest}" 0 ${start} before)
    string(APPEND plain "${before}\"\"")
    string(SUBSTRING "${rest}" ${start} -1 rest)
    string(FIND "${rest}" "${closing}" end)
    string(LENGTH "${closing}" length)
    math(EXPR end "${end} + ${length}")
    string(SUBSTRING "${rest}" ${end} -1 rest)
endwhile()
file(WRITE ${OUTPUT}.cpp "${plain}${rest}")
execute_process(COMMAND ${MOC} -i ${OUTPUT}.cpp -o ${OUTPUT} COMMAND_ERROR_IS_FATAL ANY)
