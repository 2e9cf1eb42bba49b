#pragma once

#include <optional>
#include <string>

namespace trainyard {

// What is wrong with a model's name, or nothing. Spaces and dots are let through, as MLflow does.
std::optional<std::string> modelNameFault(std::string_view name);

} // namespace trainyard
