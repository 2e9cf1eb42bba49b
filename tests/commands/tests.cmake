foreach(test command_words project_commands kept_files observed_reads cache_property)
    trainyard_test(commands/${test})
endforeach()
