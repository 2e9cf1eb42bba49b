# Writes the text FILES to OUTPUT, as the entries {name, content} of a C++ initialiser.
set(entries "")
foreach(name IN LISTS FILES)
    file(READ ${name} text)
    string(APPEND entries "{\"${name}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE ${OUTPUT} "${entries}")
