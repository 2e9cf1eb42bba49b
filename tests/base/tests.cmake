trainyard_test(base/text)
