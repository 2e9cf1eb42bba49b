#include "workers/kfp/kubeflow.h"

namespace trainyard {

Kubeflow::Kubeflow(const std::string& list) : m_list(list)
{
    static std::map<std::string, fs::path> installed;
    if (!installed.contains(list))
        installed[list] = trimmed(execute(sourceFolder() / "packaging/setup.sh", {"python", list}).out);
    m_python = installed.at(list) / "bin/python3";
    environment["PATH"] = phrase("%1:%2", m_python.parent_path(), environment["PATH"]);
    environment["XDG_CACHE_HOME"] = workspace.parent_path() / "cache";
    environment["TRAINYARD_CONTAINER_RUNTIME"] = "none";
}

Finished Kubeflow::sdk(Strings arguments) const
{
    arguments.insert(arguments.begin(), {"-B", sourceFolder() / "tests/workers/kfp/sdk.py"});
    Finished finished = execute(m_python, arguments);
    if (finished.exitCode != 0)
        qFatal("The SDK failed: %s",
               finished.err.substr(finished.err.size() - std::min<std::size_t>(finished.err.size(), 3000))
                   .c_str());
    return finished;
}

fs::path Kubeflow::compiled(const std::string& module) const
{
    static const TemporaryPath all(fs::temp_directory_path());
    fs::path folder = all.path() / m_list / module;
    if (fs::create_directories(folder))
        sdk({"compile", module, folder});
    return folder;
}

std::string Kubeflow::moduleOf(const std::string& name) const
{
    return fs::exists(compiled("first_sdk") / (name + ".yaml")) ? "first_sdk" : "latest_sdk";
}

void Kubeflow::choose(const std::string& name) const
{
    write("pipeline.yaml",
          readFile(compiled(moduleOf(name)) / (name.ends_with(".json") ? name : name + ".yaml")));
}

Json Kubeflow::runPipeline(const std::string& name, const Json& arguments) const
{
    choose(name);
    Strings words;
    for (const auto& [key, value] : arguments.items())
        words.insert(words.end(), {"-p", phrase("%1=%2", key, plainText(value))});
    return run(words);
}

Json Kubeflow::reference(const std::string& name, const Json& arguments) const
{
    return sdk({"local", moduleOf(name), name, jsonText(arguments)}).json();
}

Json valueOf(const Json& run, const std::string& step, const std::string& port)
{
    const Json& output = member(member(member(run.at("steps"), step), "outputs"), port);
    return output.contains("value")
               ? output.at("value")
               : Json{{"reasons", fieldOfSteps(run, "reason")}, {"logs", fieldOfSteps(run, "log_tail")}};
}

} // namespace trainyard
