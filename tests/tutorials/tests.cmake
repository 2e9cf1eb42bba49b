trainyard_test(tutorials/tutorials FULL)
