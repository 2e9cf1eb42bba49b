#pragma once

#include "routing/route.h"

namespace trainyard::vertex {

// Applies the request's `filter`, `sort_by`, `experiment_id` and paging, as Kubeflow's API defines them.
Json kubeflowPage(const Request& request, const std::string& field, std::vector<Json> items);

} // namespace trainyard::vertex
