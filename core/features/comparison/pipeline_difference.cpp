#include "features/comparison/pipeline_difference.h"

#include "features/comparison/overlay.h"
#include "qt/tr.h"

#include <array>
#include <map>
#include <set>

namespace trainyard {
namespace {

// Of a step's inputs or outputs, by port.
template <typename Ports>
Json digestsOf(const Ports& ports)
{
    Json digests = Json::object();
    for (const auto& [port, artifact] : ports)
        digests[port] = api::encode(artifact.digest);
    return digests;
}

void addRewiring(std::vector<api::StepChange>& changes, const Overlay& overlay, std::size_t place)
{
    std::map<std::string, std::array<Json, 2>> links;
    std::map<std::string, std::array<std::string, 2>> meanings;
    for (const std::size_t side : {kBaseline, kCandidate}) {
        for (const auto& [port, source] : overlay.sources(side, place)) {
            links[port][side] = overlay.pairs()[place].sides[side]->inputs.at(port).from;
            meanings[port][side] = phrase("%1.%2", source, split(plainText(links[port][side]), '.').back());
        }
    }
    for (const auto& [port, link] : links) {
        if (meanings[port][kBaseline] != meanings[port][kCandidate])
            changes.push_back({api::ChangeKind::Wiring, port, link[kBaseline], link[kCandidate]});
    }
}

// With all else equal, a step that gave another result depends on chance, or on something outside.
void addChance(std::vector<api::StepChange>& changes, const ProvenanceStep& before,
               const ProvenanceStep& after)
{
    const Json old = digestsOf(before.outputs);
    const Json current = digestsOf(after.outputs);
    for (const auto& [port, digest] : current.items()) {
        if (member(old, port) != digest)
            changes.push_back({api::ChangeKind::Chance, Tr::tr("output %1", port),
                               shortDigest(member(old, port)), shortDigest(digest)});
    }
}

api::StepDifference stepDifference(const Overlay& overlay, std::size_t place, const TextOfDigest& textOf)
{
    using api::DifferenceState;
    const Overlay::Pair& pair = overlay.pairs()[place];
    const auto [before, after] = pair.sides;
    api::StepDifference step{.id = pair.id,
                             .step = pair.either().step,
                             .uses = pair.either().uses,
                             .shapesModel = pair.shapesModel};
    if (!before || !after) {
        step.state = after ? DifferenceState::Added : DifferenceState::Removed;
        return step;
    }
    if (before->step != after->step)
        step.baselineStep = before->step;
    if (before->uses != after->uses)
        step.baselineUses = before->uses;
    step.changes = stepChanges(*before, *after, textOf);
    if (after->doesWork())
        addRewiring(step.changes, overlay, place);
    const bool sameInputs = after->doesWork() ? digestsOf(before->inputs) == digestsOf(after->inputs)
                                              : digestsOf(before->outputs) == digestsOf(after->outputs);
    if (step.changes.empty() && sameInputs && pair.shapesModel)
        addChance(step.changes, *before, *after);
    step.state = !step.changes.empty() ? DifferenceState::Changed
                 : sameInputs          ? DifferenceState::Same
                                       : DifferenceState::Affected;
    return step;
}

std::string summaryOf(const std::vector<api::StepDifference>& steps, bool sameFiles)
{
    constexpr std::size_t kMostNamed = 4;
    using Test = std::function<bool(const api::StepDifference&)>;
    const auto has = [](api::ChangeKind kind) -> Test {
        return [kind](const api::StepDifference& step) {
            return std::ranges::count(step.changes, kind, &api::StepChange::kind) > 0;
        };
    };
    const auto is = [](api::DifferenceState state) -> Test {
        return [state](const api::StepDifference& step) { return step.state == state; };
    };
    const std::vector<std::pair<Test, std::string>> wordings = {
        {has(api::ChangeKind::Data), Tr::tr("Other data in %1.")},
        {has(api::ChangeKind::Code), Tr::tr("Other code in %1.")},
        {has(api::ChangeKind::Parameter), Tr::tr("Other parameters in %1.")},
        {is(api::DifferenceState::Added), Tr::tr("Added: %1.")},
        {is(api::DifferenceState::Removed), Tr::tr("Removed: %1.")},
        {has(api::ChangeKind::Wiring), Tr::tr("Other wiring into %1.")},
        {has(api::ChangeKind::Environment), Tr::tr("Another environment in %1.")},
        {has(api::ChangeKind::Chance), Tr::tr("Another result from the same inputs in %1.")}};
    Strings sentences;
    for (const auto& [applies, wording] : wordings) {
        Strings names;
        for (const auto& step : steps) {
            if (step.shapesModel && applies(step))
                names.push_back(step.step);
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

api::ModelDifference pipelineDifference(const Provenance& baseline, const Provenance& candidate,
                                        const TextOfDigest& textOf)
{
    for (const Provenance* version : {&baseline, &candidate}) {
        if (version->steps.empty())
            return {.summary = Tr::tr("%1 was not made by a pipeline, so there is none to compare.",
                                      version->reference)};
    }
    const Overlay overlay({&baseline.steps, &candidate.steps},
                          {trainingStep(baseline), trainingStep(candidate)});
    api::ModelDifference difference;
    for (const std::size_t place : overlay.dependencyOrder()) {
        difference.steps.push_back(stepDifference(overlay, place, textOf));
        std::map<std::size_t, std::set<std::size_t>> sidesBySource;
        for (const std::size_t side : {kBaseline, kCandidate}) {
            for (const auto& [port, source] : overlay.sources(side, place))
                sidesBySource[source].insert(side);
        }
        for (const auto& [source, sides] : sidesBySource)
            difference.links.push_back({overlay.pairs()[source].id, overlay.pairs()[place].id,
                                        sides.size() == 2           ? api::LinkSides::Both
                                        : sides.contains(kBaseline) ? api::LinkSides::Baseline
                                                                    : api::LinkSides::Candidate});
    }
    difference.summary = summaryOf(difference.steps, baseline.digest == candidate.digest);
    return difference;
}

} // namespace trainyard
