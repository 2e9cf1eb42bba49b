trainyard_test(launch/launcher LINK trainyard_launch)
