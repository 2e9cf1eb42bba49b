#include "features/endpoints/monitoring.h"

#include "base/clock.h"
#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/endpoints.h"
#include "features/endpoints/labels.h"
#include "features/registry/registry_views.h"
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
    fs::path profile = fs::path(config.folder) / phrase("profile%1-%2.json", kProfileVersion, digest);
    if (fs::exists(profile))
        return profile;
    const auto maker = callOnMainThread([&] { return endpoints.storage().runs.firstMakerOf(digest); });
    const std::string table = maker ? plainText(member(member(maker->keyParts, "inputs"), "train")) : "";
    if (!isRunnable(endpoints.storage().artifacts, digest) || !isDigest(table) ||
        !fs::exists(endpoints.storage().artifacts.path(table)))
        return {};
    const TemporaryPath draft(config.folder);
    runWorker(
        "trainyard-model",
        {.uses = "model.profile",
         .inputs = {{"model", {model.path}},
                    {"table", {endpoints.storage().artifacts.path(table), table, "The training table"}}},
         .outputs = {{"json", draft.path()}}},
        endpoints.storage().workspace.scratch());
    fs::rename(draft.path(), profile);
    return profile;
}

void noteAlerts(Endpoints& endpoints, const std::string& endpoint, const Json& report)
{
    EndpointStore store(endpoints.storage().database);
    if (!store.find(endpoint))
        return;
    const Strings before = store.alerting(endpoint);
    Strings alerting;
    std::map<NoticeKind, Strings> news;
    const auto note = [&](NoticeKind kind, const std::string& what, const Json& finding,
                          const auto& describe) {
        const Json& state = finding.at("state");
        const bool known = contains(before, what);
        // A lull in the traffic ends no alert, or the same one would start a pipeline again.
        if (state == "alert" || (known && state == "not enough data"))
            alerting.push_back(what);
        if (state == "alert" && !known)
            news[kind].push_back(phrase("%1 (%2)", what, describe(finding)));
    };
    for (const auto& feature : report.at("features")) {
        for (const char* kind : {"skew", "drift"})
            note(NoticeKind::Drift, phrase("%1 of %2", kind, plainText(feature.at("name"))), feature.at(kind),
                 [](const Json& finding) { return roundedText(finding.at("distance"), 2); });
    }
    note(NoticeKind::Score, "worse live score", report.at("trend"), [](const Json& trend) {
        return phrase("%1 %2, from %3", plainText(trend.at("metric")), roundedText(trend.at("value"), 3),
                      roundedText(trend.at("earlier"), 3));
    });
    if (alerting == before)
        return;
    endpoints.storage().database.transaction([&] {
        store.setAlerting(endpoint, alerting);
        for (const auto& [kind, findings] : news) {
            const std::string text = shortened(join(findings), 1000);
            store.addAlert(endpoint, report.at("model"), text);
            NoticeStore(endpoints.storage().database)
                .add(kind, endpoint, Tr::tr("The endpoint %1 has an alert: %2.", endpoint, text));
        }
    });
    endpoints.events().publish({}, [] { return api::EndpointsEvent(); });
}

// Once a day, for as long as it lasts.
void noteFailure(Endpoints& endpoints, const std::string& endpoint)
{
    const Json status = endpointStatus(endpoints, endpoint);
    if (status.at("state") != "failing")
        return;
    callOnMainThread([&] {
        NoticeStore(endpoints.storage().database)
            .add(NoticeKind::Endpoint, endpoint,
                 Tr::tr("The endpoint %1 is failing. %2", endpoint, plainText(status.at("problem"))),
                 phrase("failing %1 %2", endpoint, std::floor(now() / 86'400)));
    });
}

} // namespace

Json monitoringReport(Endpoints& endpoints, const std::string& endpoint, const std::string& model)
{
    migrateLabels(endpoints, endpoint);
    const EndpointConfig whole = callOnMainThread([&] { return endpoints.config(endpoint); });
    const EndpointConfig config =
        configWithOnly(whole, model.empty() ? mainModelOf(whole)
                                            : callOnMainThread([&] { return endpoints.served(model, 100); }));
    WorkerJob job{"endpoint.monitor"};
    if (const fs::path profile = profileOf(endpoints, config, config.models[0]); !profile.empty())
        job.inputs["profile"] = {profile};
    return runEndpointJob(endpoints.storage().workspace, job, config);
}

Json checkForAlerts(Endpoints& endpoints, const std::string& endpoint)
{
    noteFailure(endpoints, endpoint);
    Json report = monitoringReport(endpoints, endpoint);
    callOnMainThread([&] { noteAlerts(endpoints, endpoint, report); });
    return report;
}

} // namespace trainyard
