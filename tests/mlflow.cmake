trainyard_test(features/mlflow/mlflow_stores)
