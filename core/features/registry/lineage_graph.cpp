#include "features/registry/lineage_graph.h"

#include "contract/run_labels.h"
#include "features/registry/lineage.h"

#include <set>

namespace trainyard {
namespace {

constexpr std::int64_t kMostVersions = 100;
constexpr std::size_t kMostCodeFiles = 4;
constexpr std::size_t kDigestShown = 12;

class Graph {
public:
    explicit Graph(Reader& reader) : m_reader(reader) {}

    // Each returns the node's id. A node that is there already stays as it is.
    std::string add(const std::string& kind, const std::string& key, Json node)
    {
        std::string id = phrase("%1:%2", kind, key);
        node.update({{"id", id}, {"kind", kind}});
        if (m_ids.insert(id).second)
            m_nodes.push_back(std::move(node));
        return id;
    }

    std::string addContent(const std::string& kind, const std::string& digest, const std::string& path)
    {
        return add(kind, digest,
                   {{"label", fs::path(path).filename().native()},
                    {"detail", digest.substr(0, kDigestShown)},
                    {"path", path},
                    {"digest", digest}});
    }

    std::string addVersion(const ModelVersion& version)
    {
        return add("version", version.reference(),
                   {{"label", version.reference()},
                    {"detail", join(version.aliases)},
                    {"reference", version.reference()}});
    }

    std::string addRun(const std::string& id)
    {
        const auto run = m_reader.runs.findRun(id);
        const std::string title = run ? runTitle({{"name", run->name}, {"pipeline", run->pipeline}}) : id;
        return add("run", id, {{"label", title}, {"detail", id.substr(0, kDigestShown)}, {"run", id}});
    }

    void link(const std::string& from, const std::string& to, bool madeFrom = true)
    {
        if (from != to)
            m_edges.try_emplace({from, to}, madeFrom);
    }

    // The versions that came from the content, each behind its run. Returns how many there are in all.
    std::int64_t addVersionsFrom(const std::string& node, const std::string& digest, bool otherModelsOnly)
    {
        const VersionSearch search{
            .terms = {{"source", digest}}, .sort = "created", .descending = true, .limit = kMostVersions};
        for (const auto& version : m_reader.versions.page(search)) {
            const bool madeFrom = m_reader.versions.isMadeFrom(version, digest);
            if (otherModelsOnly && (version.digest == digest || !madeFrom))
                continue;
            const std::string before = version.run.empty() || otherModelsOnly ? node : addRun(version.run);
            link(node, before, madeFrom);
            link(before, addVersion(version), madeFrom);
        }
        return m_reader.versions.count(search);
    }

    Json toJson() const
    {
        Json edges = Json::array();
        for (const auto& [ends, madeFrom] : m_edges) {
            if (m_ids.contains(ends.first) && m_ids.contains(ends.second))
                edges.push_back({{"from", ends.first}, {"to", ends.second}, {"made_from", madeFrom}});
        }
        return {{"nodes", m_nodes}, {"edges", edges}};
    }

private:
    Reader& m_reader;
    Json m_nodes = Json::array();
    std::set<std::string> m_ids;
    std::map<std::pair<std::string, std::string>, bool> m_edges;
};

void addFilesOf(Graph& graph, const Json& step, const std::string& node)
{
    for (const auto& [option, digest] : member(step, "files").items()) {
        const Json& path = member(member(step, "paths"), option);
        graph.link(graph.addContent("data", plainText(digest), path.is_null() ? option : plainText(path)),
                   node);
    }
    const Json& code = member(step, "code");
    if (code.size() > kMostCodeFiles) {
        Strings paths;
        for (const auto& file : code.items())
            paths.push_back(file.key());
        graph.link(graph.add("code", digestOf(jsonText(code)),
                             {{"label", shortened(join(paths))}, {"files", paths}, {"detail", ""}}),
                   node);
        return;
    }
    for (const auto& [path, digest] : code.items())
        graph.link(graph.addContent("code", split(plainText(digest), ' ').front(), path), node);
}

} // namespace

Json graphOfVersion(Reader& reader, const ModelVersion& version)
{
    Graph graph(reader);
    const std::string root = graph.addVersion(version);
    const Json steps = lineageWithPaths(reader, version);
    for (const auto& step : steps) {
        const std::string name = plainText(member(step, "step"));
        std::string node = root;
        if (&step != &steps.front() || member(step, "uses") != "model.register") {
            Json shown = {{"label", name},
                          {"detail", member(step, "uses")},
                          {"parameters", member(step, "parameters")}};
            // An imported version's runs are in another workspace, and the run of a cached step may be gone.
            if (const std::string run = plainText(member(step, "run")); version.step != 0)
                shown["run"] = reader.runs.findRun(run) ? run : version.run;
            node = graph.add("step", name, std::move(shown));
        }
        if (&step == &steps.front())
            graph.link(node, root);
        for (const auto& [port, input] : member(step, "inputs").items())
            graph.link("step:" + plainText(member(input, "step")), node, node != root || port == "model");
        addFilesOf(graph, step, node);
    }
    if (!version.run.empty())
        graph.link(graph.addRun(version.run), root);
    if (const Json& from = member(version.origin, "from"); !from.is_null())
        graph.link(graph.add(plainText(version.origin.at("kind")), {}, {{"label", from}, {"detail", ""}}),
                   root);
    graph.addVersionsFrom(root, version.digest, true);
    Json json = graph.toJson();
    json["subject"] = root;
    return json;
}

Json graphOfContent(Reader& reader, const std::string& digest, const std::string& label)
{
    Graph graph(reader);
    const std::string root =
        graph.addContent("data", digest, label.empty() ? digest.substr(0, kDigestShown) : label);
    const std::int64_t total = graph.addVersionsFrom(root, digest, false);
    Json json = graph.toJson();
    json.update({{"subject", root}, {"versions", total}});
    return json;
}

} // namespace trainyard
