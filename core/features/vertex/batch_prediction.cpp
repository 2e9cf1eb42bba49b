#include "features/vertex/batch_prediction.h"

#include "base/cancellation.h"
#include "base/clock.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoint_update.h"
#include "features/vertex/models.h"
#include "features/vertex/objects.h"
#include "features/vertex/serving.h"
#include "scheduler/engine_steps.h"
#include "scheduler/step_outputs.h"

#include <QRegularExpression>
#include <QScopeGuard>

#include <csv.h>
#include <fstream>

namespace trainyard::vertex {
namespace {

using TakeInstance = std::function<void(Json)>;

std::vector<Address> sourcesOf(Storage& storage, const Json& job)
{
    std::vector<Address> sources;
    for (const auto& uri : at(job, "inputConfig.gcsSource.uris")) {
        const auto [bucket, pattern] = Address::of(uri);
        const Objects objects(storage, bucket);
        const auto wildcard = pattern.find_first_of("*?");
        if (wildcard == std::string::npos) {
            sources.push_back({bucket, objects.get(pattern).name});
            continue;
        }
        const auto form =
            QRegularExpression::fromWildcard(QString::fromStdString(pattern), Qt::CaseSensitive);
        for (const auto& object : objects.list(pattern.substr(0, wildcard))) {
            if (form.match(QString::fromStdString(object.name)).hasMatch())
                sources.push_back({bucket, object.name});
        }
    }
    if (sources.empty())
        throw badInput("No object fits gcs_source.");
    return sources;
}

void readJsonLines(const fs::path& file, const TakeInstance& take)
{
    std::ifstream lines(file);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (!trimmed(line).empty())
            take(parseJson(quoteNonFiniteWords(line), phrase("Line %1", number)));
    }
}

void checkHeader(const Json& header, const Json& inputs)
{
    if (header.size() == 1 && plainText(header[0]).find_first_of(";\t|") != std::string::npos)
        throw badInput("The file's columns are not separated by commas, as Vertex AI needs them. "
                       "`trainyard predict` reads such a file.");
    Strings given;
    Strings wanted;
    for (const auto& cell : header)
        given.push_back(lowered(trimmed(plainText(cell))));
    for (const auto& input : inputs)
        wanted.push_back(lowered(plainText(input.at("name"))));
    if (given != wanted && std::ranges::is_permutation(given, wanted))
        throw badInput(phrase("Vertex AI reads columns by their place, and the model takes them as %1. "
                              "`trainyard predict` reads them by their names.",
                              shortened(join(wanted), 300)));
}

// As on Vertex AI, the header is skipped, and each row becomes a list of its values.
void readCsvRows(const fs::path& file, const Json& inputs, const TakeInstance& take)
{
    std::vector<Json> rows(1, Json::array());
    const auto addField = [](void* bytes, std::size_t size, void* all) {
        const std::string text(static_cast<const char*>(bytes), size);
        const Json number = Json::parse(text, nullptr, false);
        static_cast<std::vector<Json>*>(all)->back().push_back(number.is_number() ? number
                                                               : text.empty()     ? Json()
                                                                                  : Json(text));
    };
    const auto endRow = [](int /*terminator*/, void* all) {
        static_cast<std::vector<Json>*>(all)->push_back(Json::array());
    };
    csv_parser parser{};
    ::csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_APPEND_NULL);
    const auto release = qScopeGuard([&] { ::csv_free(&parser); });
    Json header;
    const auto pass = [&](bool wellFormed) {
        if (!wellFormed)
            throw badInput("The file is not comma-separated values: a quote is out of place.");
        for (std::size_t row = 0; row + 1 < rows.size(); ++row) {
            if (std::ranges::all_of(rows[row], &Json::is_null))
                continue;
            // A spreadsheet may end every line with separators.
            Json& cells = rows[row];
            while (cells.size() > header.size() && cells.back().is_null())
                cells.erase(cells.size() - 1);
            if (header.is_null())
                checkHeader(header = std::move(cells), inputs);
            else
                take(std::move(cells));
        }
        rows.erase(rows.begin(), rows.end() - 1);
    };
    streamFile(file, [&](std::string_view bytes) {
        pass(::csv_parse(&parser, bytes.data(), bytes.size(), addField, endRow, &rows) == bytes.size());
    });
    pass(::csv_fini(&parser, addField, endRow, &rows) == 0);
}

class BatchScorer {
public:
    BatchScorer(Service& service, std::string endpoint, Json parameters, const fs::path& folder)
        : m_service(service),
          m_endpoint(std::move(endpoint)),
          m_parameters(std::move(parameters)),
          m_folder(folder)
    {
        fs::create_directory(folder);
        writeFile(folder / kResults, {});
        writeFile(folder / kErrors, {});
    }

    static constexpr auto kResults = "prediction.results-00000-of-00001";
    static constexpr auto kErrors = "prediction.errors_stats-00000-of-00001";

    void add(Json instance)
    {
        constexpr std::size_t kBatch = 64;
        m_waiting.push_back(std::move(instance));
        if (m_waiting.size() == kBatch)
            flush();
    }

    void flush()
    {
        if (!m_waiting.empty())
            score(std::exchange(m_waiting, Json::array()));
    }

    std::int64_t scored = 0;
    std::int64_t refused = 0;
    std::string firstRefusal;

private:
    // One instance that the model refuses must not cost the others their predictions.
    void score(const Json& instances)
    {
        throwIfCancelled();
        Json predictions;
        try {
            predictions =
                predict(m_service, m_endpoint, {{"instances", instances}, {"parameters", m_parameters}})
                    .values;
        } catch (const Error& error) {
            if (error.code() != ErrorCode::BadInput)
                throw;
            if (instances.size() > 1) {
                for (const auto& instance : instances)
                    score(Json::array({instance}));
                return;
            }
            firstRefusal = refused++ == 0 ? error.what() : firstRefusal;
            appendToFile(m_folder / kErrors,
                         jsonText({{"instance", instances.front()}, {"error", error.what()}}) + "\n");
            return;
        }
        if (predictions.size() != instances.size())
            throw badInput(phrase("The model gave %1 predictions for %2 instances.", predictions.size(),
                                  instances.size()));
        std::string lines;
        for (std::size_t place = 0; place < instances.size(); ++place, ++scored)
            lines += jsonText({{"instance", instances[place]}, {"prediction", predictions[place]}}) + "\n";
        appendToFile(m_folder / kResults, lines);
    }

    Service& m_service;
    std::string m_endpoint;
    Json m_parameters;
    fs::path m_folder;
    Json m_waiting = Json::array();
};

} // namespace

Json checkedBatchJob(const Call& call, const Json& request)
{
    Storage& storage = call.service.storage;
    Json job = picked(request, {"displayName", "labels", "inputConfig", "outputConfig", "modelParameters"});
    if (!contains(Strings{"jsonl", "csv"}, textAt(job, "inputConfig.instancesFormat")) ||
        textAt(job, "outputConfig.predictionsFormat") != "jsonl")
        throw Unsupported(
            "Read jsonl or csv from a bucket, and write jsonl. For other tables, use `trainyard predict`.");
    if (member(request, "generateExplanation") == true || !member(request, "instanceConfig").empty())
        throw Unsupported(
            "Leave out explanations and instance_config. The Models page explains a prediction.");
    const ModelVersion version = versionNamed(storage, textAt(request, "model"));
    serverSettings(storage, version, call.launch.settings.noContainers);
    sourcesOf(storage, job);
    const Address output = Address::of(textAt(job, "outputConfig.gcsDestination.outputUriPrefix"));
    const std::string time = replaced(replaced(replaced(timestamp(now()), "-", "_"), ":", "_"), ".", "_");
    const fs::path folder =
        fs::path(output.bucket) / output.name / phrase("prediction-%1-%2", version.name, time);
    job.update({{"model", call.nameOf("models", version.name)},
                {"modelVersionId", toText(version.version)},
                {"outputInfo", {{"gcsOutputDirectory", "gs://" + folder.native()}}}});
    return job;
}

AttemptResult predictBatch(Service& service, const AttemptContext& context)
{
    Storage& storage = service.storage;
    const Json& job = context.step->with.at("request");
    const ModelVersion version =
        versionNamed(storage, phrase("%1@%2", textAt(job, "model"), textAt(job, "modelVersionId")));
    const Environment& inherited = context.job->submission.environment;
    api::DeployRequest request{.model = version.reference(),
                               .settings =
                                   serverSettings(storage, version, context.job->submission.noContainers)};
    request.settings["log_sample"] = 0;
    if (inherited.contains("PATH"))
        request.path = inherited.at("PATH");
    const std::string endpoint = "batch-" + context.run.substr(0, 32);
    changeEndpoint(service.endpoints, endpoint, {request});
    const auto takeDown = qScopeGuard([&] {
        callOnMainThread([&] {
            if (contains(service.endpoints.names(), endpoint))
                service.endpoints.remove(endpoint);
        });
    });

    const TemporaryPath folder(storage.workspace.scratch());
    BatchScorer scorer(service, endpoint, member(job, "modelParameters"), folder.path());
    const Json inputs = signatureInputs(configOf(service.endpoints, endpoint));
    const TakeInstance add = std::bind_front(&BatchScorer::add, &scorer);
    for (const auto& source : sourcesOf(storage, job)) {
        logLine(context, phrase("Reading gs://%1/%2.", source.bucket, source.name));
        const FileDescriptor content = Objects(storage, source.bucket).open(source.name);
        const fs::path file = phrase("/proc/self/fd/%1", content.get());
        if (textAt(job, "inputConfig.instancesFormat") == "csv")
            readCsvRows(file, inputs, add);
        else
            readJsonLines(file, add);
    }
    scorer.flush();
    if (scorer.scored == 0)
        throw badInput(scorer.refused == 0
                           ? "The source has no instances."
                           : phrase("The model has refused every instance: %1", scorer.firstRefusal));
    const Address output = Address::of(textAt(job, "outputInfo.gcsOutputDirectory"));
    for (const char* name : {BatchScorer::kErrors, BatchScorer::kResults})
        Objects(storage, output.bucket).put(phrase("%1/%2", output.name, name), folder.path() / name);
    logLine(context, phrase("Wrote %1 predictions to %2.", scorer.scored,
                            textAt(job, "outputInfo.gcsOutputDirectory")));
    writeFile(context.output("counts"),
              jsonText({{"successfulCount", scorer.scored}, {"failedCount", scorer.refused}}));
    const Json warnings = {
        phrase("The model has refused %1 instances. The first: %2", scorer.refused, scorer.firstRefusal)};
    return {.details = scorer.refused == 0 ? Json() : Json{{"warnings", warnings}},
            .outputs = storeOutputs(context)};
}

} // namespace trainyard::vertex
