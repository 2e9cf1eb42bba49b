trainyard_test(backup/damage)
add_library(stand_in_nfs SHARED backup/stand_in_nfs.cpp)
add_dependencies(test_damage stand_in_nfs)
