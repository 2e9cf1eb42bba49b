#include "features/endpoints/labels.h"

#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoints.h"
#include "features/registry/batch_prediction.h"
#include "protocol/capped_log.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/worker_runner.h"
#include "store/storage.h"

#include <mutex>

namespace trainyard {
namespace {

std::mutex& labelWriting()
{
    static std::mutex writing;
    return writing;
}

EndpointConfig configForLabels(Endpoints& endpoints, const std::string& endpoint)
{
    const EndpointConfig config = configOf(endpoints, endpoint);
    requireRows(config, Tr::tr("Labels are for classes and numbers."));
    return configWithOnly(config, mainModelOf(config));
}

Json checkedLabels(const Json& labels)
{
    Json checked = Json::array();
    for (const auto& entry : labels) {
        const Json& row = member(entry, "row");
        const auto index = row.is_null() ? 0 : parseInteger(plainText(row)).value_or(-1);
        if (member(entry, "id").is_null() || index < 0 || !entry.contains("label"))
            throw badInput(Tr::tr(
                "A label needs the `id` of its request and the `label`, and may have a `row` from 0 and "
                "a `time`, unlike %1.",
                shortened(jsonText(entry), 100)));
        if (!entry.at("label").is_null())
            checked.push_back({{"id", shortened(plainText(entry.at("id")), 200)},
                               {"row", row.is_null() ? Json() : Json(index)},
                               {"time", member(entry, "time")},
                               {"label", plainText(entry.at("label"))}});
    }
    return checked;
}

} // namespace

api::LabelReceipt addLabels(Endpoints& endpoints, const std::string& endpoint, const Json& labels)
{
    const WorkerJob job{"endpoint.label", {{"labels", checkedLabels(labels)}}};
    migrateLabels(endpoints, endpoint);
    const std::scoped_lock lock(labelWriting());
    const EndpointConfig config = configForLabels(endpoints, endpoint);
    Json report = runEndpointJob(endpoints.storage().workspace, job, config);
    report["sampled"] = config.setting<double>("log_sample") < 1;
    callOnMainThread([&] { endpoints.judgeSoon(endpoint); });
    return api::decodeReport<api::LabelReceipt>(report);
}

void migrateLabels(Endpoints& endpoints, const std::string& endpoint)
{
    const fs::path file = endpoints.storage().workspace.root() / "endpoints" / endpoint / "labels.jsonl";
    if (!fs::exists(file))
        return;
    const std::scoped_lock lock(labelWriting());
    std::map<std::pair<Json, Json>, Json> last;
    CappedLog(file).forEach([&](const Json& entry) { last[{entry.at("id"), entry.at("row")}] = entry; });
    Json labels = Json::array();
    for (auto& [key, entry] : last)
        labels.push_back(std::move(entry));
    runEndpointJob(endpoints.storage().workspace, {"endpoint.label", {{"labels", labels}}},
                   configForLabels(endpoints, endpoint));
    // Kept, for those that match no request.
    std::error_code doneMeanwhile;
    fs::rename(file, fs::path(file).replace_filename("labels-by-id.jsonl"), doneMeanwhile);
}

std::int64_t writeLabelledTable(Endpoints& endpoints, const std::string& endpoint, bool details,
                                const fs::path& file)
{
    migrateLabels(endpoints, endpoint);
    const TemporaryPath folder(endpoints.storage().workspace.scratch());
    fs::create_directory(folder.path());
    const fs::path csv = folder.path() / "rows.csv";
    const EndpointConfig config = configForLabels(endpoints, endpoint);
    const Json report = runEndpointJob(
        endpoints.storage().workspace,
        {.uses = "endpoint.labelled", .with = {{"details", details}}, .outputs = {{"csv", csv}}}, config);
    // As the model reads them, whichever way each caller spelt them.
    const auto version =
        callOnMainThread([&] { return endpoints.storage().registry.find(config.models.at(0).reference()); });
    std::map<std::string, std::string> options{{"header_row", "1"}, {"skip_footer", "0"}, {"delimiter", ","}};
    if (details)
        options["types"] = "{request_id: text}";
    readRowsFile(endpoints.storage(), version, {csv, {}, Tr::tr("The labelled requests")}, options,
                 folder.path());
    fs::rename(folder.path() / "table", file);
    return report.at("rows");
}

Json labelsInFile(Endpoints& endpoints, const JobInput& file)
{
    const TemporaryPath folder(endpoints.storage().workspace.scratch());
    fs::create_directory(folder.path());
    readRowsFile(endpoints.storage(), {}, file, {{"types", "{id: text, label: text}"}}, folder.path());
    runWorker("trainyard-table",
              {"preview.rows",
               {{"offset", 0}, {"limit", 10'000'000}},
               {{"table", {folder.path() / "table"}}},
               {},
               {{"json", folder.path() / "rows"}}},
              folder.path());
    const Json table = parseJson(readFile(folder.path() / "rows"), file.label);
    Json labels = Json::array();
    for (const auto& row : table.at("rows")) {
        Json& entry = labels.emplace_back();
        for (std::size_t column = 0; column < row.size(); ++column)
            entry[lowered(plainText(table.at("columns").at(column).at("name")))] = row[column];
    }
    return labels;
}

} // namespace trainyard
