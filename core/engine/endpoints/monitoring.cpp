#include "engine/endpoints/monitoring.h"

#include "base/clock.h"
#include "engine/batch_prediction.h"
#include "engine/endpoints/endpoint_calls.h"
#include "engine/endpoints/endpoints.h"
#include "engine/evidence/comparison.h"
#include "pipeline/tr.h"
#include "protocol/capped_log.h"
#include "tasks/background.h"

namespace trainyard {
namespace {

// The training rows' histograms, made once. Empty if those rows are unknown or gone.
fs::path profileOf(Services& services, const EndpointConfig& config, const ServedModel& model)
{
    const std::string digest = fs::path(model.path).filename();
    fs::path profile = fs::path(config.folder) / phrase("profile-%1.json", digest);
    if (fs::exists(profile))
        return profile;
    const auto maker = callOnMainThread([&] { return services.runs.firstMakerOf(digest); });
    const std::string table = maker ? plainText(member(member(maker->keyParts, "inputs"), "train")) : "";
    if (!isRunnable(services, digest) || !isDigest(table) || !fs::exists(services.artifacts.path(table)))
        return {};
    const TemporaryPath draft(config.folder);
    runWorker("trainyard-model",
              {.uses = "model.profile",
               .inputs = {{"model", {model.path}},
                          {"table", {services.artifacts.path(table), table, "The training table"}}},
               .outputs = {{"json", draft.path()}}},
              services.workspace.scratch());
    fs::rename(draft.path(), profile);
    return profile;
}

void noteAlerts(Services& services, const std::string& endpoint, const Json& report)
{
    auto stored = services.database.query("SELECT alerting FROM endpoints WHERE name = ?", endpoint);
    if (!stored.next())
        return;
    const Strings before = stored.json(0);
    stored.next();
    Strings alerting;
    Strings news;
    for (const auto& feature : report.at("features")) {
        for (const char* kind : {"skew", "drift"}) {
            const Json& state = feature.at(kind).at("state");
            const std::string what = phrase("%1 of %2", kind, plainText(feature.at("name")));
            const bool known = contains(before, what);
            // A lull in the traffic ends no alert, or the same one would start a pipeline again.
            if (state == "alert" || (known && state == "not enough data"))
                alerting.push_back(what);
            if (state == "alert" && !known)
                news.push_back(phrase("%1 (%2)", what, roundedText(feature.at(kind).at("distance"), 2)));
        }
    }
    if (alerting == before)
        return;
    services.database.transaction([&] {
        services.database.execute("UPDATE endpoints SET alerting = ? WHERE name = ?", Json(alerting),
                                  endpoint);
        if (!news.empty())
            services.database.execute("INSERT INTO endpoint_alerts VALUES (NULL, ?, ?, ?, ?)", endpoint,
                                      now(), plainText(report.at("model")), shortened(join(news), 1000));
    });
    services.events.publish({}, [] { return Json{{"type", "endpoints"}}; });
}

} // namespace

Json monitoringReport(Services& services, const std::string& endpoint, const std::string& model)
{
    EndpointConfig config = callOnMainThread([&] { return services.endpoints->config(endpoint); });
    config.models = {model.empty() ? mainModelOf(config) : callOnMainThread([&] {
        return services.endpoints->served(model, 100);
    })};
    WorkerJob job{"endpoint.monitor"};
    if (const fs::path profile = profileOf(services, config, config.models[0]); !profile.empty())
        job.inputs["profile"] = {profile};
    return runEndpointJob(services, job, config);
}

Json checkForAlerts(Services& services, const std::string& endpoint)
{
    Json report = monitoringReport(services, endpoint);
    callOnMainThread([&] { noteAlerts(services, endpoint, report); });
    return report;
}

std::size_t addLabels(const EndpointConfig& config, const Json& labels)
{
    std::string lines;
    std::size_t count = 0;
    for (const auto& entry : labels) {
        const Json& row = member(entry, "row");
        const auto index = row.is_null() ? 0 : parseInteger(plainText(row)).value_or(-1);
        if (member(entry, "id").is_null() || index < 0)
            throw badInput(
                Tr::tr("A label needs the `id` of its request, and may have a `row` from 0, unlike %1.",
                       shortened(jsonText(entry), 100)));
        if (member(entry, "label").is_null())
            continue;
        lines += jsonText({{"version", 1},
                           {"id", plainText(entry.at("id"))},
                           {"row", index},
                           {"label", plainText(entry.at("label"))}}) +
                 "\n";
        ++count;
    }
    const double cap = std::max(config.setting<double>("log_megabytes"), 100.0) * 1e6;
    if (static_cast<double>(lines.size()) > cap / 2)
        throw Error(
            ErrorCode::TooLarge,
            Tr::tr("These are more labels than the log has room for. Send those of recent requests."));
    static std::mutex writing;
    const std::scoped_lock lock(writing);
    CappedLog(fs::path(config.folder) / kLabelLogFile).append(lines, cap);
    return count;
}

Json labelsInFile(Services& services, const JobInput& file)
{
    const TemporaryPath folder(services.workspace.scratch());
    fs::create_directory(folder.path());
    readRowsFile(services, {}, file, {{"types", "{id: text, label: text}"}}, folder.path());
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
