#include "features/comparison/comparison.h"

#include "features/comparison/training_tables.h"
#include "features/registry/batch_prediction.h"
#include "features/registry/model_signatures.h"
#include "protocol/working_folder.h"
#include "qt/background.h"
#include "qt/tr.h"

#include <QThread>

namespace trainyard {
namespace {

// Raised when the same request starts to give another result.
constexpr int kComparisonFormat = 4;
constexpr auto kRequestFile = "request.json";

fs::path comparisonsFolder(const Storage& storage)
{
    return storage.workspace.root() / "comparisons";
}

Json readJson(const fs::path& file)
{
    return parseJson(readFile(file), file.filename().native());
}

bool isStored(const Storage& storage, const std::string& digest)
{
    return isDigest(digest) && storage.artifacts.holds(digest);
}

// The digests and reports of the evaluations that have each row's prediction.
std::vector<std::pair<std::string, Json>> reportsOf(const Storage& storage, const ComparedModel& compared)
{
    std::vector<std::pair<std::string, Json>> reports;
    for (const auto& digest : compared.evaluations) {
        if (!isStored(storage, digest) || !fs::exists(storage.artifacts.path(digest) / kPredictionsFile))
            continue;
        Json report = readJson(storage.artifacts.path(digest) / kEvaluationFile);
        if (member(report, "table").is_string() && report.contains("target"))
            reports.emplace_back(digest, std::move(report));
    }
    return reports;
}

// A table that all were evaluated on, or else the baseline's first.
std::string commonTable(const Storage& storage, const std::vector<ComparedModel>& models)
{
    std::vector<Strings> tables;
    for (const auto& compared : models) {
        Strings& own = tables.emplace_back();
        for (const auto& [digest, report] : reportsOf(storage, compared))
            own.push_back(report.at("table"));
    }
    for (const auto& table : tables.front()) {
        if (std::ranges::all_of(tables, [&](const Strings& own) { return contains(own, table); }))
            return table;
    }
    return tables.front().empty() ? "" : tables.front().front();
}

bool isOutOfFold(const Storage& storage, const ComparedModel& compared, const std::string& table)
{
    for (const auto& [digest, report] : reportsOf(storage, compared)) {
        if (plainText(report.at("table")) == table)
            return report.contains("folds");
    }
    return false;
}

std::string firstTestTable(const Storage& storage, const std::vector<ComparedModel>& models)
{
    for (const auto& compared : models) {
        if (std::string table = testTableOf(storage, compared); !table.empty())
            return table;
    }
    return {};
}

void addInput(const Storage& storage, Json& request, const std::string& port, const std::string& digest,
              const std::string& label)
{
    if (isStored(storage, digest))
        request["inputs"][port] = {{"digest", digest}, {"label", label}};
}

bool canRun(const Storage& storage, const std::string& model, bool mayRunCode)
{
    const auto files = runnableFiles(storage.artifacts, model);
    return files && (mayRunCode || !files->runsCode());
}

void addModel(Storage& storage, Json& request, const ComparedModel& compared)
{
    const std::string prefix = phrase("%1.", request["with"]["versions"].size());
    Json evaluations = Json::array();
    for (const auto& [digest, report] : reportsOf(storage, compared)) {
        addInput(storage, request, phrase("%1evaluation.%2", prefix, evaluations.size()), digest,
                 compared.reference);
        addInput(storage, request, phrase("%1table.%2", prefix, evaluations.size()), report.at("table"),
                 Tr::tr("The test table of %1", compared.reference));
        if (report.at("table") == request["with"]["table"] || !request["with"].contains("target"))
            request["with"]["target"] = report.at("target");
        request["with"].emplace("positive", member(report, "positive"));
        evaluations.push_back({{"table", report.at("table")},
                               {"prediction_columns", member(report, "prediction_columns")},
                               {"out_of_fold", report.contains("folds")}});
        if (const Json& group = member(member(report, "folds"), "group");
            !group.empty() && report.at("table") == request["with"]["table"])
            request["with"]["split_by"] = group;
    }
    if (canRun(storage, compared.model, compared.mayRunCode))
        addInput(storage, request, prefix + "model", compared.model, compared.reference);
    const Strings training = trainingTablesOf(storage, compared.model);
    if (std::ranges::all_of(training, [&](const auto& digest) { return isStored(storage, digest); })) {
        for (std::size_t number = 0; number < training.size(); ++number)
            addInput(storage, request, phrase("%1training.%2", prefix, number), training[number],
                     Tr::tr("The training table of %1", compared.reference));
    }
    request["with"]["versions"].push_back({{"reference", compared.reference},
                                           {"model", compared.model},
                                           {"is_base", compared.isBase},
                                           {"evaluations", evaluations}});
}

WorkerJob jobFor(const Storage& storage, const std::string& uses, const Json& request, const Json& with)
{
    constexpr int kMostThreads = 8;
    WorkerJob job{.uses = uses, .with = with, .threads = std::min(QThread::idealThreadCount(), kMostThreads)};
    for (const auto& [port, input] : member(request, "inputs").items())
        job.inputs[port] = {storage.artifacts.path(input.at("digest")), input.at("digest"),
                            input.at("label")};
    return job;
}

void forgetOldComparisons(const Storage& storage)
{
    constexpr std::size_t kMostKept = 100;
    std::error_code gone;
    std::multimap<fs::file_time_type, fs::path> byLastUse;
    for (const auto& entry : fs::directory_iterator(comparisonsFolder(storage)))
        byLastUse.emplace(fs::last_write_time(entry.path(), gone), entry.path());
    for (; byLastUse.size() > kMostKept; byLastUse.erase(byLastUse.begin())) {
        const TemporaryPath discarded(storage.workspace.scratch());
        fs::rename(byLastUse.begin()->second, discarded.path(), gone);
    }
}

Json summaryFor(const Storage& storage, const Json& request)
{
    const std::string id = digestOf(jsonText(request));
    const fs::path folder = comparisonsFolder(storage) / id;
    // A power cut may have left it empty.
    if (!Json::accept(readRange(folder / "summary.json", 0, std::string::npos))) {
        const TemporaryPath draft(storage.workspace.scratch());
        fs::create_directory(draft.path());
        WorkerJob job = jobFor(storage, "comparison.summary", request, request.at("with"));
        job.outputs["comparison"] = draft.path();
        runWorker("trainyard-model", job, storage.workspace.scratch());
        writeFile(draft.path() / kRequestFile, jsonText(request));
        fs::create_directories(folder.parent_path());
        if (!Json::accept(readRange(folder / "summary.json", 0, std::string::npos)))
            removeTree(folder);
        std::error_code madeMeanwhile;
        fs::rename(draft.path(), folder, madeMeanwhile);
        forgetOldComparisons(storage);
    }
    fs::last_write_time(folder, fs::file_time_type::clock::now());
    Json summary = readJson(folder / "summary.json");
    if (summary.at("same_rows") == true)
        summary["id"] = id;
    return summary;
}

std::uint64_t sizeOf(const Storage& storage, const std::string& digest)
{
    if (!isDigest(digest) || !fs::is_directory(storage.artifacts.path(digest)))
        return isDigest(digest) ? sizeOrZero(storage.artifacts.path(digest)) : 0;
    std::uint64_t size = 0;
    for (const auto& entry : fs::recursive_directory_iterator(storage.artifacts.path(digest)))
        size += entry.is_regular_file() ? entry.file_size() : 0;
    return size;
}

api::ComparedIdentity identityOf(const Storage& storage, const ComparedModel& compared)
{
    return {.reference = compared.reference,
            .name = compared.name,
            .version = compared.version,
            .digest = compared.model,
            .runnable = canRun(storage, compared.model, compared.mayRunCode),
            .size = sizeOf(storage, compared.model)};
}

// A user's own step may have written the report.
std::optional<std::int64_t> rowCountIn(const Json& report)
{
    const Json& rows = member(report, "rows");
    return rows.is_number() ? std::optional(rows.get<std::int64_t>()) : std::nullopt;
}

api::DifferentRows differentRows(const Storage& storage, const std::vector<ComparedModel>& models,
                                 const std::string& reason)
{
    api::DifferentRows answer{
        .summary =
            models.size() == 1
                ? Tr::tr("%1. Score it on labelled rows.", reason)
                : Tr::tr("%1, so their scores cannot be compared. Score them on one set of rows.", reason)};
    Strings offered;
    for (const auto& compared : models) {
        const auto reports = reportsOf(storage, compared);
        answer.versions.push_back({identityOf(storage, compared),
                                   reports.empty() ? std::nullopt : rowCountIn(reports.front().second)});
        const std::string table = testTableOf(storage, compared);
        if (table.empty() || contains(offered, table))
            continue;
        offered.push_back(table);
        const auto report = std::ranges::find_if(
            reports, [&](const auto& one) { return plainText(one.second.at("table")) == table; });
        answer.choices.push_back({compared.reference, rowCountIn(report->second),
                                  Tr::tr("The %1 test rows of %2", plainText(member(report->second, "rows")),
                                         compared.reference)});
    }
    return answer;
}

enum class Remember : std::uint8_t { No, Yes, Anew };

// The worker's answer for one of the views rows, slices, importance, explanation and latency.
Json comparisonView(const Storage& storage, const std::string& id, const std::string& view,
                    const Json& options, Remember remember)
{
    const fs::path folder = comparisonsFolder(storage) / id;
    if (!isDigest(id) || !fs::exists(folder / "rows.parquet"))
        throw Error(ErrorCode::NotFound,
                    Tr::tr("There is no such comparison, or no longer. Ask for it again."));
    const fs::path memo = folder / phrase("%1.%2.json", view, digestOf(jsonText(options)));
    if (remember == Remember::Yes && fs::exists(memo))
        return readJson(memo);

    const Json request = readJson(folder / kRequestFile);
    const TemporaryPath result(storage.workspace.scratch());
    WorkerJob job = jobFor(storage, "comparison." + view, request, options);
    // The comparison may have been made for someone with more rights.
    if (member(options, "may_run_code") == false)
        std::erase_if(job.inputs, [&](const auto& input) {
            return input.first.ends_with(".model") && !canRun(storage, input.second.digest, false);
        });
    job.inputs["comparison"] = {folder};
    job.outputs["json"] = result.path();
    runWorker("trainyard-model", job, storage.workspace.scratch());
    Json answer = readJson(result.path());
    for (std::size_t version = 0; view == "latency" && version < answer.at("versions").size(); ++version)
        answer["versions"][version]["size"] =
            sizeOf(storage, request.at("with").at("versions")[version].at("model"));
    if (remember != Remember::No)
        replaceFile(memo, jsonText(answer));
    return answer;
}

void setUnlessEmpty(Json& options, const char* name, const std::string& text)
{
    if (!text.empty())
        options[name] = text;
}

Json measuredView(const Storage& storage, const std::string& view, const api::MeasureCompared& request,
                  bool mayRunCode)
{
    Json options = mayRunCode ? Json::object() : Json{{"may_run_code", false}};
    setUnlessEmpty(options, "metric", request.metric);
    return comparisonView(storage, request.id, view, options,
                          request.again.value_or(0) == 1 ? Remember::Anew : Remember::Yes);
}

} // namespace

ComparedModel comparedModelOf(Storage& storage, const ModelVersion& version)
{
    ComparedModel compared{version.reference(), version.digest, {}, version.name, version.version};
    for (const auto& evaluation : callOnMainThread([&] { return storage.registry.evaluations(version); }))
        compared.evaluations.push_back(evaluation.digest);
    return compared;
}

ComparedModel baseModelOf(Storage& storage, const std::string& model, const std::string& reference)
{
    const auto files = runnableFiles(storage.artifacts, model);
    if (!files || !files->language || !fs::is_directory(files->path / "base"))
        throw badInput(Tr::tr("Only a model of finetune.language has a base to be compared with."));
    const TemporaryPath copy(storage.workspace.scratch());
    placeTree(files->path / "base", copy.path(), Sharing::HardLink);
    return {.reference = reference, .model = storage.artifacts.keep(copy.path()).digest(), .isBase = true};
}

std::string testTableOf(const Storage& storage, const ComparedModel& compared)
{
    for (const auto& [digest, report] : reportsOf(storage, compared)) {
        if (isStored(storage, report.at("table")))
            return report.at("table");
    }
    return {};
}

api::ComparisonOutcome compareModels(Storage& storage, const std::vector<ComparedModel>& models,
                                     std::string table, Json options)
{
    const bool isChosen = !table.empty();
    for (const auto& compared : models) {
        if (isChosen || !reportsOf(storage, compared).empty())
            continue;
        // A model without test rows of its own is scored on another's.
        const std::string offered = firstTestTable(storage, models);
        const auto files = runnableFiles(storage.artifacts, compared.model);
        if (files && !offered.empty() && files->runsCode() && !compared.mayRunCode)
            return differentRows(
                storage, models,
                Tr::tr("%1 has no evaluation, and scoring it runs its code, which takes the role runner",
                       compared.reference));
        if (!files || files->isOwn() || offered.empty())
            return differentRows(
                storage, models,
                Tr::tr("%1 has no evaluation with each row's prediction", compared.reference));
        table = offered;
    }
    const std::string rows = table.empty() ? commonTable(storage, models) : table;
    options.emplace("level", kUsualLevel);
    options.update(
        {{"table", rows}, {"chosen", !table.empty()}, {"split_by", splitColumnsOf(storage, rows)}});
    Json request = {{"format", kComparisonFormat}, {"with", std::move(options)}};
    addInput(storage, request, "table", rows, Tr::tr("The table"));
    for (const auto& compared : models)
        addModel(storage, request, compared);

    Json summary = summaryFor(storage, request);
    if (!summary.contains("id"))
        return differentRows(storage, models, summary.at("reason"));
    for (std::size_t version = 0; version < models.size(); ++version) {
        summary["versions"][version].update(api::encode(identityOf(storage, models[version])));
        if (isOutOfFold(storage, models[version], rows))
            summary["versions"][version]["out_of_fold"] = true;
    }
    return api::decodeReport<api::Comparison>(summary);
}

api::ComparedRows comparedRows(const Storage& storage, const api::ListComparedRows& request)
{
    Json options = {{"show", api::encode(request.show)},
                    {"offset", request.offset.value_or(0)},
                    {"limit", request.limit.value_or(100)}};
    setUnlessEmpty(options, "actual", request.actual);
    setUnlessEmpty(options, "predicted", request.predicted);
    setUnlessEmpty(options, "column", request.column);
    if (request.version)
        options["version"] = *request.version;
    if (request.threshold)
        options["threshold"] = *request.threshold;
    if (request.slice)
        options["slice"] = *request.slice;
    return api::decodeReport<api::ComparedRows>(
        comparisonView(storage, request.id, "rows", options, Remember::No));
}

api::ComparedSlices comparedSlices(const Storage& storage, const api::ListComparedSlices& request,
                                   std::optional<double> margin)
{
    Json options = {{"columns", request.columns}};
    if (request.version)
        options["version"] = *request.version;
    setUnlessEmpty(options, "metric", request.metric);
    if (margin)
        options["margin"] = *margin;
    return api::decodeReport<api::ComparedSlices>(
        comparisonView(storage, request.id, "slices", options, Remember::Yes));
}

api::ComparedImportance comparedImportance(const Storage& storage, const api::MeasureCompared& request,
                                           bool mayRunCode)
{
    return api::decodeReport<api::ComparedImportance>(
        measuredView(storage, "importance", request, mayRunCode));
}

api::ComparedExplanations comparedExplanations(const Storage& storage, const std::string& id,
                                               std::int64_t row, bool mayRunCode)
{
    return api::decodeReport<api::ComparedExplanations>(comparisonView(
        storage, id, "explanation", {{"row", row}, {"may_run_code", mayRunCode}}, Remember::No));
}

api::ComparedLatency comparedLatency(const Storage& storage, const api::MeasureCompared& request,
                                     bool mayRunCode)
{
    return api::decodeReport<api::ComparedLatency>(measuredView(storage, "latency", request, mayRunCode));
}

} // namespace trainyard
