#include "contract/comparisons.h"
#include "features/comparison/code_difference.h"
#include "features/comparison/feature.h"
#include "features/comparison/pipeline_difference.h"
#include "features/registry/lineage.h"
#include "qt/background.h"
#include "store/storage.h"

namespace trainyard {
namespace {

constexpr std::uint64_t kLargestText = 1'000'000;

// The last values of a step's metrics. An imported version's run is not in this workspace.
std::map<std::string, double> metricsOf(Reader& reader, const std::string& run, const ProvenanceStep& entry)
{
    if (!reader.runs.findRun(run))
        return {};
    const StepRecord step = reader.workingStep(run, entry.trial.value_or(entry.step));
    return reader.metrics.lastValues(step.id, step.attempts);
}

struct Side {
    Provenance provenance;
    api::DifferenceSide view;
};

Side sideOf(Storage& storage, const std::string& reference)
{
    // No step of this workspace made a pretrained model.
    if (reference.ends_with(api::kBaseEnding))
        return {{reference}, {reference}};
    const ModelVersion version = callOnMainThread([&] { return storage.registry.resolve(reference); });
    Reader reader(storage.workspace);
    const std::string& run = version.run;
    Side side{{version.reference(), version.digest,
               withTrialsFolded(lineageView(lineageWithPaths(reader, version)))}};
    // A script that logs its own model may have taken its parameters from anywhere.
    if (version.origin.kind == api::OriginKind::Mlflow && !side.provenance.steps.empty()) {

        auto& parameters = side.provenance.steps.front().parameters;
        for (const auto& [name, value] : reader.notes.params(version.step))
            (parameters ? *parameters : parameters.emplace())[name] = value;
    }
    for (auto& step : side.provenance.steps) {
        if (step.files.empty())
            continue;
        if (const auto metrics = metricsOf(reader, run, step); metrics.contains("rows"))
            step.rows = static_cast<std::int64_t>(metrics.at("rows"));
    }
    side.view.reference = side.provenance.reference;
    if (const ProvenanceStep* step = trainingStep(side.provenance); step && !run.empty())
        side.view.training = {run, step->trial.value_or(step->step), step->uses,
                              keysOf(metricsOf(reader, run, *step))};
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

api::ModelDifference modelDifference(Storage& storage, const api::DiffModels& request)
{
    if (request.baseline.empty())
        throw badInput("Name the version to compare with as `baseline`.");
    const Side baseline = sideOf(storage, request.baseline);
    const Side candidate = sideOf(storage, request.model);
    api::ModelDifference answer = pipelineDifference(baseline.provenance, candidate.provenance,
                                                     std::bind_front(storedText, std::cref(storage)));
    answer.baseline = baseline.view;
    answer.candidate = candidate.view;
    return answer;
}

api::RunDifference runDifference(const Storage& storage, const api::DiffRuns& request)
{
    if (request.baseline.empty())
        throw badInput("Name the run to compare with as `baseline`.");
    Reader reader(storage.workspace);
    const std::string baseline = reader.runs.run(request.baseline).id;
    const std::string run = reader.runs.run(request.run).id;
    api::RunDifference answer = codeDifference(reader.runs.steps(baseline), reader.runs.steps(run),
                                               std::bind_front(storedText, std::cref(storage)));
    answer.baseline = baseline;
    answer.run = run;
    return answer;
}

} // namespace

Routes differenceRoutes(Storage& storage)
{
    return {serve(api::getModelDifference, modelDifference, storage),
            serve(api::getRunDifference, runDifference, storage)};
}

} // namespace trainyard
