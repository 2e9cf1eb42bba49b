trainyard_test(cli/project_commands)
trainyard_test(cli/user_service)
