#include "client/http_client.h"

#include "base/text.h"
#include "client/call_abort.h"
#include "contract/conventions.h"

#include <QScopeGuard>
#include <httplib.h>

namespace trainyard {
namespace {

std::string targetOf(const ApiCall& call)
{
    std::string target = kApiPrefix;
    for (const auto& segment : call.path) {
        // Only a step's name can have a slash.
        if (segment.empty() || (segment.find('/') != std::string::npos && !target.ends_with("/steps")))
            throw Error(ErrorCode::NotFound, phrase("Nothing is named '%1'.", segment));
        target += "/" + httplib::encode_uri_component(segment);
    }
    return httplib::append_query_params(target, httplib::Params(call.query.begin(), call.query.end()));
}

void attachFile(httplib::Request& request, const fs::path& file)
{
    request.set_header("Content-Type", "application/octet-stream");
    request.set_header("Transfer-Encoding", "chunked");
    request.is_chunked_content_provider_ = true;
    request.content_provider_ = [file](std::size_t, std::size_t, httplib::DataSink& sink) {
        bool sent = true;
        streamFile(file,
                   [&](std::string_view bytes) { sent = sent && sink.write(bytes.data(), bytes.size()); });
        sink.done();
        return sent;
    };
}

} // namespace

void sendRequest(int port, const std::string& token, const ApiCall& call, const AnswerSink& sink)
{
    httplib::Request request;
    request.method = call.method;
    request.path = targetOf(call);
    request.set_header("Authorization", "Bearer " + token);
    if (!call.upload.empty()) {
        attachFile(request, call.upload);
    } else if (!call.bytes.empty()) {
        request.set_header("Content-Type", "application/octet-stream");
        request.body = call.bytes;
    } else if (!call.body.is_null()) {
        request.set_header("Content-Type", "application/json");
        request.body = jsonText(call.body);
    }

    int status = 0;
    bool abandoned = false;
    std::string complaint;
    request.response_handler = [&](const httplib::Response& response) {
        status = response.status;
        for (std::size_t number = 0; call.warn && number < response.get_header_value_count(kWarningHeader);
             ++number)
            call.warn(
                plainText(parseJson(response.get_header_value(kWarningHeader, "", number), "A warning")));
        return true;
    };
    request.content_receiver = [&](const char* bytes, std::size_t count, std::size_t, std::size_t) {
        if (status != 200)
            complaint.append(bytes, count);
        else
            abandoned = !sink({bytes, count});
        return !abandoned;
    };

    httplib::Client client("127.0.0.1", port);
    client.set_path_encode(false);
    client.set_tcp_nodelay(true);
    client.set_payload_max_length(std::numeric_limits<std::size_t>::max());
    client.set_connection_timeout(5);
    // A POST or a comparison may hash or score large files before it answers.
    const bool slow = call.method != "GET" || (!call.path.empty() && call.path.front() == "comparisons");
    client.set_read_timeout(slow ? std::chrono::hours(24) : std::chrono::seconds(60));
    if (call.patience > 0) {
        client.set_connection_timeout(call.patience);
        client.set_read_timeout(call.patience);
    }
    client.set_write_timeout(60);
    CallAbort* const abort = CallAbort::current();
    if (abort) {
        abort->check();
        client.set_socket_options([abort](socket_t socket) { abort->watch(socket); });
    }
    const auto forget = qScopeGuard([abort] {
        if (abort)
            abort->watch(-1);
    });
    const auto result = client.send(request);
    if (abort)
        abort->check();
    if (!result && !abandoned)
        throw Error(ErrorCode::Unreachable,
                    phrase("The engine does not answer: %1.", lowered(httplib::to_string(result.error()))));
    if (status != 200) {
        const Json answer = Json::parse(complaint, nullptr, false);
        throw Error(errorCodeOf(status), answer.contains("error")
                                             ? plainText(answer.at("error"))
                                             : phrase("The engine answered with status %1.", status));
    }
}

} // namespace trainyard
