#pragma once

#include "contract/caller.h"
#include "contract/serialise.h"
#include "pipeline/yaml_tree.h"
#include "support/sandbox.h"

namespace trainyard {

struct DocumentedRoute {
    std::string method;
    std::string path; // whole, with :NAME for a parameter
    Role role = Role::Viewer;
};

// Those of docs/openapi.yaml, which another test holds to the engine's.
inline std::vector<DocumentedRoute> documentedRoutes()
{
    Problems problems;
    const Json document =
        parseYaml(readFile(sourceFolder() / "docs/openapi.yaml"), problems).value_or(YamlNode()).toJson();
    std::vector<DocumentedRoute> routes;
    for (const auto& [path, operations] : document.at("paths").items()) {
        for (const auto& [method, operation] : operations.items())
            routes.push_back({QString::fromStdString(method).toUpper().toStdString(),
                              replaced(replaced(path, "{", ":"), "}", ""),
                              api::decode<Role>(operation.at("x-role"))});
    }
    return routes;
}

} // namespace trainyard
