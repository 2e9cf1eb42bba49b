trainyard_test(releases/releases)
