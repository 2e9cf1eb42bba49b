#include "features/registry/lineage_graph.h"

#include "features/registry/lineage.h"

#include <set>

namespace trainyard {
namespace {

using api::LineageKind;

constexpr std::int64_t kMostVersions = 100;
constexpr std::size_t kMostCodeFiles = 4;
constexpr std::size_t kDigestShown = 12;

std::string nodeId(LineageKind kind, const std::string& key)
{
    return phrase("%1:%2", plainText(api::encode(kind)), key);
}

class Graph {
public:
    explicit Graph(Reader& reader) : m_reader(reader) {}

    // Each returns the node's id. A node that is there already stays as it is.
    std::string add(const std::string& key, api::LineageNode node)
    {
        std::string id = node.id = nodeId(node.kind, key);
        if (m_ids.insert(id).second)
            m_nodes.push_back(std::move(node));
        return id;
    }

    std::string addContent(LineageKind kind, const std::string& digest, const std::string& path)
    {
        return add(digest, {.kind = kind,
                            .label = fs::path(path).filename().native(),
                            .detail = digest.substr(0, kDigestShown),
                            .path = path,
                            .digest = digest});
    }

    std::string addVersion(const ModelVersion& version)
    {
        return add(version.reference(), {.kind = LineageKind::Version,
                                         .label = version.reference(),
                                         .detail = join(version.aliases),
                                         .reference = version.reference()});
    }

    std::string addRun(const std::string& id)
    {
        const auto run = m_reader.runs.findRun(id);
        const std::string title = run ? run->title() : id;
        return add(
            id, {.kind = LineageKind::Run, .label = title, .detail = id.substr(0, kDigestShown), .run = id});
    }

    void link(const std::string& from, const std::string& to, bool madeFrom = true)
    {
        if (from != to)
            m_edges.try_emplace({from, to}, madeFrom);
    }

    // Adds the versions that came from the content, each behind its run. Returns how many there are in all.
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

    api::LineageGraph view(const std::string& subject) const
    {
        api::LineageGraph graph{subject, m_nodes};
        for (const auto& [ends, madeFrom] : m_edges) {
            if (m_ids.contains(ends.first) && m_ids.contains(ends.second))
                graph.edges.push_back({ends.first, ends.second, madeFrom});
        }
        return graph;
    }

private:
    Reader& m_reader;
    std::vector<api::LineageNode> m_nodes;
    std::set<std::string> m_ids;
    std::map<std::pair<std::string, std::string>, bool> m_edges;
};

void addFilesOf(Graph& graph, const api::LineageStep& step, const std::string& node)
{
    for (const auto& [option, digest] : step.files)
        graph.link(graph.addContent(LineageKind::Data, digest, step.pathOf(option).value_or(option)), node);
    if (step.code.size() > kMostCodeFiles) {
        const Strings paths = keysOf(step.code);
        graph.link(graph.add(digestOf(jsonText(api::encode(step.code))),
                             {.kind = LineageKind::Code, .label = shortened(join(paths)), .files = paths}),
                   node);
        return;
    }
    for (const auto& [path, digest] : step.code)
        graph.link(graph.addContent(LineageKind::Code, split(digest, ' ').front(), path), node);
}

} // namespace

api::LineageGraph graphOfVersion(Reader& reader, const ModelVersion& version)
{
    Graph graph(reader);
    const std::string root = graph.addVersion(version);
    const api::Lineage steps = lineageView(lineageWithPaths(reader, version));
    for (const auto& step : steps) {
        std::string node = root;
        if (&step != &steps.front() || step.uses != "model.register") {
            api::LineageNode shown{.kind = LineageKind::Step, .label = step.step, .detail = step.uses};
            shown.parameters.emplace(step.parameters ? *step.parameters : Json());
            // An imported version's runs are in another workspace, and the run of a cached step may be gone.
            if (version.step != 0)
                shown.run = reader.runs.findRun(step.run) ? step.run : version.run;
            node = graph.add(step.step, std::move(shown));
        }
        if (&step == &steps.front())
            graph.link(node, root);
        for (const auto& [port, input] : step.inputs)
            graph.link(nodeId(LineageKind::Step, input.step), node, node != root || port == "model");
        addFilesOf(graph, step, node);
    }
    if (!version.run.empty())
        graph.link(graph.addRun(version.run), root);
    if (const api::VersionOrigin& origin = version.origin; origin.from) {
        const auto kind = origin.kind == api::OriginKind::Import ? LineageKind::Import : LineageKind::Folder;
        graph.link(graph.add({}, {.kind = kind, .label = *origin.from}), root);
    }
    graph.addVersionsFrom(root, version.digest, true);
    return graph.view(root);
}

api::LineageGraph graphOfContent(Reader& reader, const std::string& digest, const std::string& label)
{
    Graph graph(reader);
    const std::string root =
        graph.addContent(LineageKind::Data, digest, label.empty() ? digest.substr(0, kDigestShown) : label);
    const std::int64_t total = graph.addVersionsFrom(root, digest, false);
    api::LineageGraph view = graph.view(root);
    view.versions = total;
    return view;
}

} // namespace trainyard
