trainyard_test(values/spellings LINK trainyard_values)
trainyard_test(values/meanings)
trainyard_test(values/trusted_scores)
