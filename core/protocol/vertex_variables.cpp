#include "protocol/vertex_variables.h"

namespace trainyard {

void forgetGoogle(Environment& variables)
{
    std::erase_if(variables, [](const auto& variable) {
        static const Strings names = {
            "GOOGLE_APPLICATION_CREDENTIALS", "GOOGLE_CREDENTIALS", "GOOGLE_API_KEY",
            "GOOGLE_OAUTH_ACCESS_TOKEN",      "GEMINI_API_KEY",     "BOTO_PATH",
            "GOOGLE_AUTH_TOKEN_FOR_TESTING"};
        const std::string& name = variable.first;
        return contains(names, name) || name.starts_with("CLOUDSDK_") ||
               name.starts_with("TRAINYARD_VERTEX_");
    });
}

void pointClientsAt(Environment& variables, const std::string& engineUrl, const std::string& token)
{
    const std::string url = engineUrl + "/cloud";
    for (const char* name : {kVertexUrlVariable, "STORAGE_EMULATOR_HOST", "CLOUD_STORAGE_EMULATOR_ENDPOINT",
                             "KF_PIPELINES_ENDPOINT"})
        variables[name] = url;
    for (const char* name : {"GCE_METADATA_HOST", "GCE_METADATA_ROOT", "GCE_METADATA_IP"})
        variables[name] = replaced(engineUrl, "http://", "");
    variables["TRAINYARD_VERTEX_TOKEN"] = token;
    variables["NO_GCE_CHECK"] = "true";
    variables["CLOUDSDK_CONFIG"] = "/dev/null/gcloud";
    variables["BOTO_CONFIG"] = "/dev/null";
    // That mode of gcsfs speaks gRPC.
    variables["GCSFS_EXPERIMENTAL_ZB_HNS_SUPPORT"] = "false";
    if (variables.contains("http_proxy") || variables.contains("HTTP_PROXY")) {
        std::string& exceptions = variables.try_emplace("no_proxy", variables["NO_PROXY"]).first->second;
        if (exceptions != "*" && !contains(split(exceptions, ','), "127.0.0.1"))
            exceptions += exceptions.empty() ? "127.0.0.1" : ",127.0.0.1";
    }
}

Strings vertexVariableNames()
{
    Environment variables{{"GOOGLE_CLOUD_PROJECT", ""}, {"CLOUD_ML_PROJECT_ID", ""}, {"CLOUD_ML_REGION", ""}};
    pointClientsAt(variables, {}, {});
    return keysOf(variables);
}

void prependToPath(std::string& path, const std::string& folder)
{
    path = path.empty() ? folder : folder + ":" + path;
}

} // namespace trainyard
