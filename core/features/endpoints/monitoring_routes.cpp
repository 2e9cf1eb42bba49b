#include "features/endpoints/endpoint_calls.h"
#include "features/endpoints/feature.h"
#include "features/endpoints/labels.h"
#include "features/endpoints/monitoring.h"
#include "protocol/capped_log.h"
#include "qt/background.h"
#include "scheduler/worker_runner.h"

#include <deque>

namespace trainyard {
namespace {

std::vector<api::LoggedRequest> listLoggedRequests(Endpoints& endpoints, const api::ListLoggedRequests& asked)
{
    const EndpointConfig config = configOf(endpoints, asked.endpoint);
    // Asking for its status makes the process write the latest requests to its log.
    endpointStatus(endpoints, config.name);
    std::deque<Json> newest;
    for (const char* file : {kRequestLogFile, kGenerationLogFile}) {
        CappedLog(fs::path(config.folder) / file).forEach([&](const Json& entry) {
            const auto isNoNewer = [&](const Json& other) {
                return member(other, "time") <= member(entry, "time");
            };
            newest.insert(std::ranges::find_if(newest, isNoNewer), entry);
            if (std::ssize(newest) > asked.limit.value_or(100))
                newest.pop_back();
        });
    }
    std::vector<api::LoggedRequest> requests;
    std::ranges::transform(newest, std::back_inserter(requests), api::decode<api::LoggedRequest>);
    return requests;
}

api::LabelReceipt takeLabels(Endpoints& endpoints, const api::AddLabels& asked)
{
    return addLabels(endpoints, configOf(endpoints, asked.endpoint).name, api::encode(asked.body.labels));
}

api::LabelReceipt uploadLabels(Endpoints& endpoints, const api::UploadLabels& asked, const Request& request)
{
    const std::string name = configOf(endpoints, asked.endpoint).name;
    const auto file = request.saveBody(endpoints.storage().workspace.scratch());
    return addLabels(endpoints, name, labelsInFile(endpoints, {file->path(), {}, asked.name}));
}

// A new folder that holds them as the Parquet file `table`.
std::shared_ptr<TemporaryPath> labelledRequestsIn(Endpoints& endpoints, const api::GetLabelledRequests& asked)
{
    auto folder = std::make_shared<TemporaryPath>(endpoints.storage().workspace.scratch());
    fs::create_directory(folder->path());
    writeLabelledTable(endpoints, asked.endpoint, asked.details, folder->path() / "table");
    return folder;
}

Response getLabelledParquet(Endpoints& endpoints, const api::GetLabelledRequests& asked)
{
    const auto folder = labelledRequestsIn(endpoints, asked);
    return Response::file(api::ParquetAnswer::kMediaType, folder->path() / "table", folder);
}

Response getLabelledCsv(Endpoints& endpoints, const api::GetLabelledRequests& asked)
{
    const auto folder = labelledRequestsIn(endpoints, asked);
    runWorker("trainyard-table",
              {.uses = "predictions.export",
               .inputs = {{"table", {folder->path() / "table"}}},
               .outputs = {{"csv", folder->path() / "csv"}}},
              folder->path());
    return Response::file(api::CsvAnswer::kMediaType, folder->path() / "csv", folder);
}

api::MonitoringReport getMonitoring(Endpoints& endpoints, const api::GetMonitoring& asked)
{
    api::MonitoringReport report = asked.model.empty()
                                       ? checkForAlerts(endpoints, asked.endpoint)
                                       : monitoringReport(endpoints, asked.endpoint, asked.model);
    report.alerts = callOnMainThread(
        [&] { return EndpointStore(endpoints.storage().database).alerts(asked.endpoint, 20); });
    return report;
}

} // namespace

Routes monitoringRoutes(Endpoints& endpoints)
{
    return {
        serve(api::listLoggedRequests, listLoggedRequests, endpoints),
        serve(api::addLabels, takeLabels, endpoints),
        serve(api::uploadLabels, uploadLabels, endpoints),
        serve(api::getLabelledCsv, getLabelledCsv, endpoints),
        serve(api::getLabelledParquet, getLabelledParquet, endpoints),
        serve(api::getMonitoring, getMonitoring, endpoints),
    };
}

} // namespace trainyard
