trainyard_test(store/store LINK trainyard_store)
trainyard_test(store/registry_store LINK trainyard_store)
