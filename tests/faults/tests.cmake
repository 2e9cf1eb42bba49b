trainyard_test(faults/upkeep_kills)
trainyard_test(faults/fuzzing LINK trainyard_tracking trainyard_kfp_support)
trainyard_test(faults/random_kills FULL LINK trainyard_store)
