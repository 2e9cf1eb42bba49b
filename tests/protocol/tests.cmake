trainyard_test(protocol/records LINK trainyard_tracking)
