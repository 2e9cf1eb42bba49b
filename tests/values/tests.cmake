trainyard_test(values/spellings LINK trainyard_model_format)
trainyard_test(values/meanings)
trainyard_test(values/trusted_scores)
