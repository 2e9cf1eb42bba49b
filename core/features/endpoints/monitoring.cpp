#include "features/endpoints/monitoring.h"

#include "base/clock.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoints.h"
#include "features/endpoints/labels.h"
#include "features/registry/model_signatures.h"
#include "features/registry/thresholds.h"
#include "model_format/histogram.h"
#include "qt/background.h"
#include "qt/tr.h"
#include "scheduler/worker_runner.h"
#include "store/notice_store.h"
#include "store/storage.h"

namespace trainyard {
namespace {

// The training rows' histograms, made once. Empty if those rows are unknown or gone.
fs::path profileOf(Endpoints& endpoints, const EndpointConfig& config, const ServedModel& model)
{
    const std::string digest = fs::path(model.path).filename();
    // The share of each predicted class depends on the threshold.
    Json options = Json::object();
    if (!model.positive.empty() && !config.hasOwnServer())
        options["threshold"] =
            thresholdOfSecondClass(endpoints.storage(), digest, {model.positive, model.threshold});
    fs::path profile =
        fs::path(config.folder) / phrase("profile%1-%2%3.json", kProfileVersion, digest,
                                         options.empty() ? "" : "-" + plainText(options.at("threshold")));
    if (fs::exists(profile))
        return profile;
    const auto maker = callOnMainThread([&] { return endpoints.storage().runs.firstMakerOf(digest); });
    const std::string table = maker ? plainText(member(member(maker->keyParts, "inputs"), "train")) : "";
    if (config.hasOwnServer() || !runnableFiles(endpoints.storage().artifacts, digest) || !isDigest(table) ||
        !fs::exists(endpoints.storage().artifacts.path(table)))
        return {};
    const TemporaryPath draft(config.folder);
    runWorker(
        "trainyard-model",
        {.uses = "model.profile",
         .with = options,
         .inputs = {{"model", {model.path}},
                    {"table", {endpoints.storage().artifacts.path(table), table, "The training table"}}},
         .outputs = {{"json", draft.path()}}},
        endpoints.storage().workspace.scratch());
    fs::rename(draft.path(), profile);
    return profile;
}

void noteAlerts(Endpoints& endpoints, const std::string& endpoint, const api::MonitoringReport& report)
{
    EndpointStore store(endpoints.storage().database);
    if (!store.find(endpoint))
        return;
    const Strings before = store.alerting(endpoint);
    Strings alerting;
    std::map<NoticeKind, Strings> news;
    const auto note = [&](NoticeKind kind, const std::string& what, api::FindingState state,
                          const std::string& figures) {
        using enum api::FindingState;
        const bool known = contains(before, what);
        // A lull in the traffic ends no alert, or the same one would start a pipeline again.
        if (state == Alert || (known && state == NotEnoughData))
            alerting.push_back(what);
        if (state == Alert && !known)
            news[kind].push_back(phrase("%1 (%2)", what, figures));
    };
    for (const auto& feature : report.features) {
        for (const auto& [kind, finding] : {std::pair("skew", feature.skew), {"drift", feature.drift}})
            note(NoticeKind::Drift, phrase("%1 of %2", kind, feature.name), finding.state,
                 roundedText(finding.distance.value_or(0), 2));
    }
    const api::ScoreTrend& trend = report.trend;
    note(NoticeKind::Score, "worse live score", trend.state,
         phrase("%1 %2, from %3", trend.metric.value_or(""), roundedText(trend.value.value_or(0), 3),
                roundedText(trend.earlier.value_or(0), 3)));
    if (alerting == before)
        return;
    endpoints.storage().database.transaction([&] {
        store.setAlerting(endpoint, alerting);
        for (const auto& [kind, findings] : news) {
            const std::string text = shortened(join(findings), 1000);
            store.addAlert(endpoint, report.model, text);
            NoticeStore(endpoints.storage().database)
                .add(kind, endpoint, Tr::tr("The endpoint %1 has an alert: %2.", endpoint, text));
        }
    });
    endpoints.events().publish({}, [] { return api::EndpointsEvent(); });
}

// Once a day, for as long as it lasts.
void noteFailure(Endpoints& endpoints, const std::string& endpoint)
{
    const api::Endpoint status = endpointStatus(endpoints, endpoint);
    if (status.state != api::EndpointHealth::Failing)
        return;
    callOnMainThread([&] {
        NoticeStore(endpoints.storage().database)
            .add(NoticeKind::Endpoint, endpoint,
                 Tr::tr("The endpoint %1 is failing. %2", endpoint, status.problem),
                 phrase("failing %1 %2", endpoint, std::floor(now() / 86'400)));
    });
}

} // namespace

api::MonitoringReport monitoringReport(Endpoints& endpoints, const std::string& endpoint,
                                       const std::string& model)
{
    const EndpointConfig whole = configOf(endpoints, endpoint);
    requireRows(whole, Tr::tr("Drift and live scores are for classes and numbers."));
    migrateLabels(endpoints, endpoint);
    const EndpointConfig config =
        configWithOnly(whole, model.empty() ? mainModelOf(whole)
                                            : callOnMainThread([&] { return endpoints.served(model, 100); }));
    WorkerJob job{"endpoint.monitor"};
    if (const fs::path profile = profileOf(endpoints, config, config.models[0]); !profile.empty())
        job.inputs["profile"] = {profile};
    Json report = runEndpointJob(endpoints.storage().workspace, job, config);
    report["alerts"] = Json::array();
    return api::decodeReport<api::MonitoringReport>(report);
}

api::MonitoringReport checkForAlerts(Endpoints& endpoints, const std::string& endpoint)
{
    noteFailure(endpoints, endpoint);
    api::MonitoringReport report = monitoringReport(endpoints, endpoint);
    callOnMainThread([&] { noteAlerts(endpoints, endpoint, report); });
    return report;
}

} // namespace trainyard
