#pragma once

#include "support/sandbox.h"

namespace trainyard {

// A sandbox with the pipelines of first_sdk.py, as the SDK of packaging/pip-LIST.txt compiles them. That
// SDK's Python is first on its PATH, and it uses no containers.
class Kubeflow : public Sandbox {
public:
    explicit Kubeflow(const std::string& list = "kfp");

    // Makes it pipeline.yaml. It may also be one of latest_sdk.py.
    void choose(const std::string& name) const;
    Json runPipeline(const std::string& name, const Json& arguments = Json::object()) const;
    // What kfp.local returns for the pipeline.
    Json reference(const std::string& name, const Json& arguments = Json::object()) const;
    // The folder of all that the module exports.
    fs::path compiled(const std::string& module) const;

private:
    Finished sdk(Strings arguments) const;
    std::string moduleOf(const std::string& name) const;

    std::string m_list;
    fs::path m_python;
};

// A step's value output. For a step without it, what became of the run, so that a failed check shows why.
Json valueOf(const Json& run, const std::string& step, const std::string& port = "Output");

} // namespace trainyard
