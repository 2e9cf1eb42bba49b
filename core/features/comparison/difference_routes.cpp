#include "features/comparison/code_difference.h"
#include "features/comparison/feature.h"
#include "features/comparison/pipeline_difference.h"
#include "features/registry/lineage.h"
#include "qt/background.h"
#include "store/storage.h"

namespace trainyard {
namespace {

constexpr std::uint64_t kLargestText = 1'000'000;

// The last values of a lineage entry's metrics. An imported version's run is not in this workspace.
std::map<std::string, double> metricsOf(Reader& reader, const std::string& run, const Json& entry)
{
    if (!reader.runs.findRun(run))
        return {};
    const StepRecord step = reader.workingStep(run, entry.value("trial", plainText(entry.at("step"))));
    return reader.metrics.lastValues(step.id, step.attempts);
}

struct Side {
    Provenance provenance;
    Json view;
};

Side sideOf(Storage& storage, const std::string& reference)
{
    const ModelVersion version = callOnMainThread([&] { return storage.registry.resolve(reference); });
    Reader reader(storage.workspace);
    const std::string& run = version.run;
    Side side{{version.reference(), version.digest, withTrialsFolded(lineageWithPaths(reader, version))}};
    // A script that logs its own model may have taken its parameters from anywhere.
    if (member(version.origin, "kind") == "mlflow" && !side.provenance.steps.empty()) {
        const Json logged = reader.notes.params(version.step);
        for (const auto& [name, value] : logged.items())
            side.provenance.steps.front()["parameters"][name] = value;
    }
    for (auto& step : side.provenance.steps) {
        if (!step.contains("files"))
            continue;
        if (const auto metrics = metricsOf(reader, run, step); metrics.contains("rows"))
            step["rows"] = metrics.at("rows");
    }
    side.view = {{"reference", side.provenance.reference}, {"training", nullptr}};
    if (const Json* step = trainingStep(side.provenance); step && !run.empty())
        side.view["training"] = {{"run", run},
                                 {"step", step->value("trial", step->at("step"))},
                                 {"uses", step->at("uses")},
                                 {"metrics", keysOf(metricsOf(reader, run, *step))}};
    return side;
}

std::optional<std::string> storedText(const Storage& storage, const std::string& digest)
{
    const fs::path file = storage.artifacts.path(digest);
    if (!fs::is_regular_file(file) || fs::file_size(file) > kLargestText)
        return std::nullopt;
    const std::string text = readFile(file);
    return text.find('\0') == std::string::npos ? std::optional(text) : std::nullopt;
}

Response difference(Storage& storage, const Request& request)
{
    if (request.text("baseline").empty())
        throw badInput("Name the version to compare with as `baseline`.");
    const Side baseline = sideOf(storage, request.text("baseline"));
    const Side candidate = sideOf(storage, request.path.at("model"));
    Json answer = pipelineDifference(baseline.provenance, candidate.provenance,
                                     std::bind_front(storedText, std::cref(storage)));
    answer.update({{"baseline", baseline.view}, {"candidate", candidate.view}});
    return answer;
}

Response runDifference(const Storage& storage, const Request& request)
{
    if (request.text("baseline").empty())
        throw badInput("Name the run to compare with as `baseline`.");
    Reader reader(storage.workspace);
    const std::string baseline = reader.runs.run(request.text("baseline")).id;
    const std::string run = reader.runs.run(request.path.at("run")).id;
    Json answer = codeDifference(reader.runs.steps(baseline), reader.runs.steps(run),
                                 std::bind_front(storedText, std::cref(storage)));
    answer.update({{"baseline", baseline}, {"run", run}});
    return answer;
}

} // namespace

Routes differenceRoutes(Storage& storage)
{
    return {
        {"GET", "/models/:model/difference", Role::Viewer, std::bind_front(difference, std::ref(storage))},
        {"GET", "/runs/:run/difference", Role::Viewer, std::bind_front(runDifference, std::cref(storage))}};
}

} // namespace trainyard
