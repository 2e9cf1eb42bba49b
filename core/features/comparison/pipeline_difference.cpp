#include "features/comparison/pipeline_difference.h"

#include "features/comparison/overlay.h"
#include "qt/tr.h"

#include <array>
#include <map>
#include <set>

namespace trainyard {
namespace {

// Groups and loops only hand on what the steps inside them made.
bool doesWork(const Json& step)
{
    return step.contains("parameters");
}

Json digestsOf(const Json& step, const char* ports)
{
    Json digests = Json::object();
    for (const auto& [port, artifact] : member(step, ports).items())
        digests[port] = member(artifact, "digest");
    return digests;
}

void addRewiring(Json& changes, const Overlay& overlay, std::size_t place)
{
    std::map<std::string, std::array<Json, 2>> links;
    std::map<std::string, std::array<std::string, 2>> meanings;
    for (const std::size_t side : {kBaseline, kCandidate}) {
        for (const auto& [port, source] : overlay.sources(side, place)) {
            links[port][side] = overlay.pairs()[place].sides[side]->at("inputs").at(port).at("from");
            meanings[port][side] = phrase("%1.%2", source, split(plainText(links[port][side]), '.').back());
        }
    }
    for (const auto& [port, link] : links) {
        if (meanings[port][kBaseline] != meanings[port][kCandidate])
            changes.push_back({{"kind", "wiring"},
                               {"name", port},
                               {"before", link[kBaseline]},
                               {"after", link[kCandidate]}});
    }
}

// With all else equal, a step that gave another result depends on chance, or on something outside.
void addChance(Json& changes, const Json& before, const Json& after)
{
    const Json old = digestsOf(before, "outputs");
    const Json current = digestsOf(after, "outputs");
    for (const auto& [port, digest] : current.items()) {
        if (member(old, port) != digest)
            changes.push_back({{"kind", "chance"},
                               {"name", Tr::tr("output %1", port)},
                               {"before", shortDigest(member(old, port))},
                               {"after", shortDigest(digest)}});
    }
}

Json stepView(const Overlay& overlay, std::size_t place, const TextOfDigest& textOf)
{
    const Overlay::Pair& pair = overlay.pairs()[place];
    const auto [before, after] = pair.sides;
    Json view = {{"id", pair.id},
                 {"step", nameOf(pair.either())},
                 {"uses", pair.either().at("uses")},
                 {"shapes_model", pair.shapesModel},
                 {"changes", Json::array()}};
    if (!before || !after) {
        view["state"] = after ? "added" : "removed";
        return view;
    }
    for (const std::string field : {"step", "uses"}) {
        if (before->at(field) != after->at(field))
            view["baseline_" + field] = before->at(field);
    }
    Json& changes = view["changes"] = stepChanges(*before, *after, textOf);
    if (doesWork(*after))
        addRewiring(changes, overlay, place);
    const char* received = doesWork(*after) ? "inputs" : "outputs";
    const bool sameInputs = digestsOf(*before, received) == digestsOf(*after, received);
    if (changes.empty() && sameInputs && pair.shapesModel)
        addChance(changes, *before, *after);
    view["state"] = !changes.empty() ? "changed" : sameInputs ? "same" : "affected";
    return view;
}

std::string summaryOf(const Json& steps, bool sameFiles)
{
    constexpr std::size_t kMostNamed = 4;
    const std::vector<std::pair<const char*, std::string>> wordings = {
        {"data", Tr::tr("Other data in %1.")},
        {"code", Tr::tr("Other code in %1.")},
        {"parameter", Tr::tr("Other parameters in %1.")},
        {"added", Tr::tr("Added: %1.")},
        {"removed", Tr::tr("Removed: %1.")},
        {"wiring", Tr::tr("Other wiring into %1.")},
        {"environment", Tr::tr("Another environment in %1.")},
        {"chance", Tr::tr("Another result from the same inputs in %1.")}};
    Strings sentences;
    for (const auto& [kind, wording] : wordings) {
        Strings names;
        for (const auto& step : steps) {
            const bool has = step.at("state") == kind ||
                             std::ranges::any_of(step.at("changes"), [wanted = kind](const Json& change) {
                                 return change.at("kind") == wanted;
                             });
            if (has && step.at("shapes_model") == true)
                names.push_back(step.at("step"));
        }
        if (const std::size_t count = names.size(); count > kMostNamed + 1) {
            names.resize(kMostNamed);
            names.push_back(Tr::tr("%1 more steps", count - kMostNamed));
        }
        if (!names.empty())
            sentences.push_back(phrase(wording, join(names)));
    }
    if (!sentences.empty())
        return join(sentences, " ");
    return sameFiles
               ? Tr::tr("They were trained on the same data, with the same code and parameters.")
               : Tr::tr("Their files differ, but the record of their data, code and parameters does not.");
}

} // namespace

Json withTrialsFolded(Json lineage)
{
    std::set<std::string> folded;
    for (auto& step : lineage) {
        const auto trial = std::ranges::find_if(lineage, [&](const Json& other) {
            return doesWork(step) && nameOf(other).starts_with(nameOf(step) + "[");
        });
        if (trial == lineage.end())
            continue;
        const std::string name = nameOf(step);
        step = *trial;
        step["trial"] = std::exchange(step["step"], name);
        folded.insert(step["trial"]);
    }
    std::erase_if(lineage.get_ref<Json::array_t&>(),
                  [&](const Json& step) { return folded.contains(nameOf(step)); });
    return lineage;
}

const Json* trainingStep(const Provenance& version)
{
    // Groups and choices hand the model on, so it is the one farthest from the registry.
    const Json* found = nullptr;
    for (const auto& step : version.steps) {
        if (contains(digestsOf(step, "outputs"), Json(version.digest)) && (!found || doesWork(step)))
            found = &step;
    }
    // A model that MLflow's client has registered is no step's output, and comes from the step that did so.
    return found || version.steps.empty() ? found : &version.steps.front();
}

Json pipelineDifference(const Provenance& baseline, const Provenance& candidate, const TextOfDigest& textOf)
{
    Json steps = Json::array();
    Json links = Json::array();
    for (const Provenance* version : {&baseline, &candidate}) {
        if (version->steps.empty())
            return {{"summary", Tr::tr("%1 was not made by a pipeline, so there is none to compare.",
                                       version->reference)},
                    {"steps", steps},
                    {"links", links}};
    }
    const Overlay overlay({&baseline.steps, &candidate.steps},
                          {trainingStep(baseline), trainingStep(candidate)});
    for (const std::size_t place : overlay.dependencyOrder()) {
        steps.push_back(stepView(overlay, place, textOf));
        std::map<std::size_t, std::set<std::size_t>> sidesBySource;
        for (const std::size_t side : {kBaseline, kCandidate}) {
            for (const auto& [port, source] : overlay.sources(side, place))
                sidesBySource[source].insert(side);
        }
        for (const auto& [source, sides] : sidesBySource)
            links.push_back({{"from", overlay.pairs()[source].id},
                             {"to", overlay.pairs()[place].id},
                             {"in", sides.size() == 2           ? "both"
                                    : sides.contains(kBaseline) ? "baseline"
                                                                : "candidate"}});
    }
    return {{"summary", summaryOf(steps, baseline.digest == candidate.digest)},
            {"steps", steps},
            {"links", links}};
}

} // namespace trainyard
