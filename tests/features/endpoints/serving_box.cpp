#include "features/endpoints/serving_box.h"

namespace trainyard {

void trainChurnVersions(const Sandbox& box)
{
    box.copySample("churn");
    const Json run = box.runText(R"(
steps:
  load: {uses: table.read, with: {path: churn.csv}}
  network: {uses: train.network, inputs: {train: load.table}, with: {target: churn, epochs: 3}}
  trees: {uses: train.trees, inputs: {train: load.table}, with: {target: churn}}
  first: {uses: model.register, inputs: {model: network.model}, with: {name: churn, aliases: [champion]}}
  second: {uses: model.register, inputs: {model: trees.model}, with: {name: churn}, after: first}
)");
    if (run.at("state") != "succeeded")
        qFatal("%s", jsonText(run).c_str());
}

void registerOwnModel(const Sandbox& box, int factor)
{
    box.write("own/serve.py", readFile(sourceFolder() / "tests/features/endpoints/own_server.py"));
    box.write("own/factor", toText(factor));
    if (const Finished registered = box.trainyard({"models", "register", "own", box.path("own")});
        registered.exitCode != 0)
        qFatal("%s", registered.err.c_str());
}

Json deployEchoModel(const Sandbox& box, const Strings& flags)
{
    box.write("echo/serve.py", readFile(sourceFolder() / "tests/features/endpoints/openai_server.py"));
    box.write("echo/config.json", jsonText({{"architectures", {"EchoForCausalLM"}}, {"id", randomHex(8)}}));
    box.json({"models", "register", "echo", box.path("echo")});
    Strings arguments{"echo", "echo@latest", "--command", jsonText({"python3", "serve.py", box.path("")})};
    arguments.insert(arguments.end(), flags.begin(), flags.end());
    return deployed(box, arguments);
}

Json deployed(const Sandbox& box, Strings arguments)
{
    arguments.insert(arguments.begin(), {"endpoints", "deploy"});
    Json endpoint = box.json(arguments);
    if (!endpoint.contains("url"))
        qFatal("%s", jsonText(endpoint).c_str());
    return endpoint;
}

Json callWith(const Sandbox& box, const Json& endpoint, const std::string& lines)
{
    static const fs::path environment =
        trimmed(box.execute(sourceFolder() / "packaging/setup.sh", {"python", "serving"}).out);
    return box
        .execute(environment / "bin/python",
                 {"-c", readFile(sourceFolder() / "tests/features/endpoints/client.py") + lines,
                  endpoint.at("url"), endpoint.at("token"), siblingProgram("trainyard")})
        .json();
}

Json chatWith(const Sandbox& box, const Json& endpoint, const std::string& lines)
{
    return callWith(box, endpoint,
                    readFile(sourceFolder() / "tests/features/endpoints/openai_client.py") + lines);
}

Json firstVersion(const Sandbox& box, const Json& endpoint)
{
    const Json versions = box.json({"endpoints", "show", endpoint.at("name")}).at("versions");
    return versions.empty() ? Json::object() : versions.at(0);
}

} // namespace trainyard
