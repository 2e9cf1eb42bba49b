#include "launch/call_relay.h"

#include "launch/depot_mirror.h"
#include "qt/tr.h"

#include <httplib.h>

#include <fcntl.h>

namespace trainyard {

CallRelay::CallRelay(std::string engineUrl, const NodeSpec& spec, int node, std::string jobFolder,
                     fs::path local)
    : m_engineUrl(std::move(engineUrl)), m_node(node), m_job(std::move(jobFolder)), m_local(std::move(local))
{
    for (const auto& process : spec.processes) {
        if (process.tracking.contains("MLFLOW_TRACKING_TOKEN"))
            m_tokens[process.rank] = process.tracking.at("MLFLOW_TRACKING_TOKEN");
    }
    if (const Json state = Json::parse(readRange(stateFile(), 0, SIZE_MAX), nullptr, false);
        state.is_object()) {
        m_offset = state.at("offset");
        state.at("made").get_to(m_madeIds);
        state.at("real").get_to(m_realIds);
    }
}

bool CallRelay::relay(Depot& depot)
{
    const std::uint64_t before = m_offset;
    Strings lines = split(readRange(m_local / callsName(m_node), m_offset, SIZE_MAX), '\n');
    lines.pop_back();
    for (const auto& line : lines) {
        // A line that a killed node tore is no call.
        if (const Json parsed = Json::parse(line, nullptr, false); parsed.contains("standInId")) {
            const auto call = parsed.get<RelayedCall>();
            if (const auto made = m_madeIds.find(toText(call.number));
                made != m_madeIds.end() && !call.standInId.empty())
                m_realIds[call.standInId] = made->second;
            else if (m_tokens.contains(call.rank) &&
                     (call.target.starts_with("/api/2.0/mlflow") || call.isForCloud()) && !make(depot, call))
                break;
        }
        m_offset += line.size() + 1;
        const TemporaryPath draft(m_local);
        writeFile(draft.path(),
                  jsonText({{"version", 1}, {"offset", m_offset}, {"made", m_madeIds}, {"real", m_realIds}}));
        fs::rename(draft.path(), stateFile());
    }
    return m_offset != before;
}

std::string CallRelay::withRealIds(std::string text) const
{
    for (const auto& [standIn, real] : m_realIds)
        text = replaced(std::move(text), standIn, real);
    return text;
}

bool CallRelay::make(Depot& depot, const RelayedCall& call)
{
    const TemporaryPath upload(m_local);
    const std::string bodyName = phrase("%1/%2", m_job, callBodyName(m_node, call.number));
    if (call.uploads() && !depot.get(bodyName, upload.path()))
        return false;

    httplib::Client client(m_engineUrl);
    client.set_bearer_token_auth(m_tokens.at(call.rank));
    client.set_read_timeout(3600);
    client.set_tcp_nodelay(true);
    client.set_path_encode(false);
    client.set_payload_max_length(SIZE_MAX);
    const TemporaryPath download(m_local);
    const auto file = openFile(download.path(), O_WRONLY | O_CREAT, 0600);
    httplib::Request request;
    std::tie(request.method, request.path, request.body) =
        std::tuple(call.method, withRealIds(call.target), withRealIds(call.body));
    request.headers = {call.headers.begin(), call.headers.end()};
    if (!request.has_header("Content-Type"))
        request.set_header("Content-Type", "application/json");
    request.content_receiver = [&](const char* bytes, std::size_t count, std::size_t, std::size_t) {
        writeAll(file, {bytes, count}, download.path());
        return true;
    };
    const auto provide = [&](std::size_t offset, std::size_t, httplib::DataSink& sink) {
        const std::string piece = readRange(upload.path(), offset, std::size_t{1} << 20U);
        return sink.write(piece.data(), piece.size());
    };
    if (call.uploads())
        std::tie(request.content_length_, request.content_provider_) =
            std::pair(sizeOrZero(upload.path()), provide);
    const auto answer = client.send(request);
    if (!answer)
        throw Error(ErrorCode::Unreachable, Tr::tr("The engine does not take the step's MLflow calls: %1.",
                                                   httplib::to_string(answer.error())));

    const std::string start = readRange(download.path(), 0, 65'536);
    if (call.waits) {
        const Json said = call.method == "POST" ? Json::parse(start, nullptr, false) : Json();
        for (const auto& [kind, field] : {std::pair("run", "run_id"), {"model", "model_id"}}) {
            if (const Json& id = member(member(member(said, kind), "info"), field); id.is_string())
                m_madeIds[toText(call.number)] = id;
        }
        Json head = {{"status", answer->status}, {"type", answer->get_header_value("Content-Type")}};
        for (const auto& [name, value] : answer->headers) {
            if (call.isForCloud() &&
                !contains(Strings{"Connection", "Content-Length", "Content-Type", "Keep-Alive"}, name))
                head["headers"][name] = value;
        }
        sendAnswer(depot, call, std::move(head), download.path());
    } else if (constexpr int kMostTold = 5; answer->status >= 400 && ++m_refusals <= kMostTold) {
        noteTargetWarning(
            m_local,
            Tr::tr("An MLflow call was refused: %1",
                   shortened(plainText(member(Json::parse(start, nullptr, false), "message")), 300)));
    }
    return true;
}

void CallRelay::sendAnswer(Depot& depot, const RelayedCall& call, Json head, const fs::path& body) const
{
    constexpr std::size_t kPartBytes = std::size_t{16} << 20U;
    const std::string name = phrase("%1/%2", m_job, callAnswerName(m_node, call.number));
    const bool isText = plainText(head.at("type")).starts_with("application/json") && !call.isForCloud() &&
                        call.target.find("/artifacts/") == std::string::npos;
    const std::uint64_t size = isText ? 0 : sizeOrZero(body);
    int parts = 0;
    for (std::uint64_t offset = 0; offset < size; offset += kPartBytes)
        depot.write(phrase("%1.%2", name, parts++), readRange(body, offset, kPartBytes));
    head.update({{"start", isText ? readFile(body) : ""}, {"parts", parts}});
    depot.write(name, jsonText(head));
}

void CallRelay::forget() const
{
    removeTree(m_local / callsName(m_node));
    removeTree(stateFile());
}

} // namespace trainyard
