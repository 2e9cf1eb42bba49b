#include "preview/evaluation_report.h"

#include "contract/artifacts.h"
#include "protocol/worker_job.h"

namespace trainyard {
namespace {

template <typename T>
void readIfItFits(const Json& value, T& field)
{
    try {
        field = api::decode<T>(value);
    } catch (const Error&) {
        field = T();
    }
}

} // namespace

EvaluationReport EvaluationReport::read(const Json& file)
{
    EvaluationReport report;
    const auto& fields = api::fieldsOf(api::codecOf<EvaluationReport>());
    boost::pfr::for_each_field(report, [&](auto& field, std::size_t index) {
        readIfItFits(member(file, fields.at(index).name), field);
    });
    return report;
}

EvaluationReport EvaluationReport::fetch(EngineClient& client, const std::string& digest)
{
    return read(
        parseJson(client.fetch(callOf(api::getArtifact, {digest, kEvaluationFile})), kEvaluationFile));
}

} // namespace trainyard
