#include "server/http_server.h"

#include "base/cancellation.h"
#include "base/clock.h"
#include "base/text.h"
#include "contract/conventions.h"
#include "server/connection_limit.h"

#define CPPHTTPLIB_LISTEN_BACKLOG 512
#include <httplib.h>

namespace trainyard {
namespace {

constexpr auto kLoopback = "127.0.0.1";
// From the check of its token to its handler, a request stays on one thread.
thread_local Caller currentCaller;
thread_local int currentSocket = -1;

// A server with a ConnectionLimit. Each connection bears one request.
class LimitedServer : public httplib::Server {
public:
    LimitedServer()
    {
        new_task_queue = [this] { return new Threads(m_limit); };
    }

    void noteIdentified() { m_limit.identified(currentSocket); }

private:
    // One for each connection. In the library's pool, a request may stay queued behind idle connections.
    class Threads : public httplib::TaskQueue {
    public:
        explicit Threads(ConnectionLimit& limit) : m_limit(limit) {}

        bool enqueue(std::function<void()> task) override
        {
            if (!m_limit.admit())
                return false;
            try {
                std::thread(std::move(task)).detach();
                return true;
            } catch (const std::system_error&) {
                m_limit.closing(-1);
                return false;
            }
        }
        void shutdown() override { m_limit.drain(); }

    private:
        ConnectionLimit& m_limit;
    };

    // The library's own does the same, but does not tell the socket.
    bool process_and_close_socket(socket_t socket) override
    {
        namespace detail = httplib::detail;
        m_limit.opened(currentSocket = socket);
        std::pair<std::string, int> remote;
        std::pair<std::string, int> local;
        detail::get_remote_ip_and_port(socket, remote.first, remote.second);
        detail::get_local_ip_and_port(socket, local.first, local.second);
        detail::SocketStream stream(socket, read_timeout_sec_, 0, write_timeout_sec_, 0);
        bool closed = false;
        const bool served = detail::select_read(socket, keep_alive_timeout_sec_, 0) > 0 &&
                            process_request(stream, remote.first, remote.second, local.first, local.second,
                                            true, closed, nullptr);
        m_limit.closing(socket);
        detail::shutdown_socket(socket);
        detail::close_socket(socket);
        return served;
    }

    ConnectionLimit m_limit;
};

bool isForMlflow(const httplib::Request& request)
{
    return request.path.starts_with(kMlflowPrefix);
}

bool isForCloud(const httplib::Request& request)
{
    return request.path.starts_with(kCloudPrefix);
}

// The library decodes a path before it splits it, which would cut a step's name such as loop[0]/train in two.
void keepEscapedSlashes(const httplib::Request& request)
{
    const std::string sent = request.target.substr(0, request.target.find('?'));
    if (sent.starts_with(kApiPrefix + std::string("/runs/")))
        const_cast<std::string&>(request.path) =
            httplib::decode_path_component(replaced(replaced(sent, "%2f", "%2F"), "%2F", "%252F"));
}

// MLflow's client branches on the code.
Json mlflowError(int status, const std::string& message, bool routed)
{
    const char* code = status == 401   ? "UNAUTHENTICATED"
                       : status == 404 ? (routed ? "RESOURCE_DOES_NOT_EXIST" : "ENDPOINT_NOT_FOUND")
                       : status == 409 ? "RESOURCE_ALREADY_EXISTS"
                       : status >= 500 ? "INTERNAL_ERROR"
                                       : "INVALID_PARAMETER_VALUE";
    return {{"error_code", code},
            {"message", routed || status != 404 ? message : "Trainyard does not offer this call."}};
}

void refuse(const httplib::Request& request, httplib::Response& response, int status,
            const std::string& message, bool routed = true)
{
    const bool mlflow = isForMlflow(request);
    response.status = mlflow && status == 409 ? 400 : status;
    // The rest of the request's body may be unread.
    response.set_header("Connection", "close");
    if (isForCloud(request)) {
        // Google's clients would repeat the request for minutes.
        response.status = status >= 500 ? httplib::FailedDependency_424 : status;
        response.set_content(jsonText({{"error", {{"code", response.status}, {"message", message}}}}),
                             "application/json");
        return;
    }
    response.set_content(
        jsonText(mlflow ? mlflowError(status, message, routed) : api::encode(api::Refusal{message})),
        "application/json");
}

std::string tokenOf(const httplib::Request& request)
{
    constexpr std::string_view kScheme = "Bearer ";
    const std::string given = request.get_header_value("Authorization");
    return given.starts_with(kScheme) ? given.substr(kScheme.size()) : "";
}

std::string scopeOf(const httplib::Request& request)
{
    const std::string token = tokenOf(request);
    const auto dot = isForMlflow(request) ? token.find('.') : std::string::npos;
    return dot == std::string::npos ? "" : token.substr(dot + 1);
}

// Of a form, it gives the parts' content.
void readBody(const httplib::ContentReader& reader, bool isForm, const ByteSink& sink)
{
    std::exception_ptr failure;
    const auto take = [&](const char* bytes, std::size_t count) {
        try {
            sink({bytes, count});
        } catch (...) {
            failure = std::current_exception();
        }
        return !failure;
    };
    const bool whole = isForm ? reader([](const httplib::FormData&) { return true; }, take) : reader(take);
    if (failure)
        std::rethrow_exception(failure);
    if (!whole)
        throw badInput("The request's body was cut short.");
}

void sendDownload(const Response& answer, const httplib::Request& request, httplib::Response& response)
{
    const auto size = static_cast<std::size_t>(::lseek(answer.download->get(), 0, SEEK_END));
    if (size == 0) {
        response.set_content("", answer.contentType);
        return;
    }
    if (!request.ranges.empty())
        response.status = httplib::PartialContent_206;
    response.set_content_provider(
        size, answer.contentType,
        [file = answer.download](std::size_t offset, std::size_t length, httplib::DataSink& sink) {
            std::string piece(std::min(length, std::size_t{256} * 1024), '\0');
            const auto count = ::pread(file->get(), piece.data(), piece.size(), static_cast<off_t>(offset));
            return count > 0 && sink.write(piece.data(), static_cast<std::size_t>(count));
        });
}

void send(Response answer, const httplib::Request& request, httplib::Response& response)
{
    response.status = answer.status;
    for (const auto& [name, value] : answer.headers)
        response.set_header(name, value);
    if (answer.download) {
        sendDownload(answer, request, response);
        return;
    }
    constexpr std::size_t kMostWarnings = 20;
    if (const std::size_t count = answer.warnings.size(); count > kMostWarnings) {
        answer.warnings.resize(kMostWarnings);
        answer.warnings.push_back(phrase("There are %1 more warnings.", count - kMostWarnings));
    }
    // Some clients decode percent signs in a header.
    for (const auto& warning : answer.warnings)
        response.set_header(
            kWarningHeader,
            replaced(Json(shortened(warning, 400)).dump(-1, ' ', true, Json::error_handler_t::replace), "%",
                     "\\u0025"));
    if (!answer.stream) {
        response.set_content(std::move(answer.body), answer.contentType);
        return;
    }
    response.set_chunked_content_provider(
        answer.contentType, [next = std::move(answer.stream)](std::size_t, httplib::DataSink& sink) {
            const auto piece = next();
            if (!piece)
                sink.done();
            return !piece || sink.write(piece->data(), piece->size());
        });
}

// One route for each method and path, which passes a request on to the form whose condition it meets.
Routes withFormsMerged(Routes routes)
{
    const auto isForm = [](const BoundRoute& route) {
        return route.types.spec && !route.types.spec->when.empty();
    };
    Routes forms;
    std::ranges::copy_if(routes, std::back_inserter(forms), isForm);
    std::erase_if(routes, isForm);
    for (const auto& form : forms) {
        const auto plain = std::ranges::find_if(routes, [&](const BoundRoute& route) {
            return route.method == form.method && route.pattern == form.pattern;
        });
        if (plain == routes.end() || plain->role != form.role)
            throw Error(ErrorCode::Internal,
                        phrase("%1 needs a form without a condition, of the same role.", form.pattern));
        plain->handle = [form, otherwise = std::move(plain->handle)](const Request& request) {
            return api::meetsCondition(form.types.spec->when, request.query) ? form.handle(request)
                                                                             : otherwise(request);
        };
    }
    return routes;
}

void answer(const BoundRoute& route, const httplib::Request& incoming, const httplib::ContentReader* reader,
            httplib::Response& response)
{
    Request request{{incoming.path_params.begin(), incoming.path_params.end()},
                    {incoming.params.begin(), incoming.params.end()},
                    [&](const ByteSink& sink) {
                        if (incoming.is_multipart_form_data() && !isForCloud(incoming))
                            throw badInput("Send the content itself as the body, not a multipart form.");
                        if (reader)
                            readBody(*reader, incoming.is_multipart_form_data(), sink);
                    },
                    scopeOf(incoming),
                    incoming.remote_port,
                    incoming.local_port,
                    currentCaller,
                    tokenOf(incoming),
                    incoming.method,
                    incoming.path,
                    [&](const std::string& name) { return incoming.get_header_value(name); }};
    // MLflow's client repeats this one for each field.
    if (isForMlflow(incoming) && incoming.get_param_value_count("order_by") > 1) {
        Strings clauses(incoming.get_param_value_count("order_by"));
        for (std::size_t place = 0; place < clauses.size(); ++place)
            clauses[place] = incoming.get_param_value("order_by", place);
        request.query["order_by"] = join(clauses, "\n");
    }
    if (request.path.contains("step"))
        request.path["step"] = replaced(request.path["step"], "%2F", "/");
    if (incoming.has_header("Idempotency-Key"))
        request.query["idempotency_key"] = incoming.get_header_value("Idempotency-Key");
    for (std::size_t group = 1; group < incoming.matches.size(); ++group)
        request.path[group == 1 ? "rest" : toText(group)] = incoming.matches[group];
    try {
        if (request.caller.role < route.role)
            throw Error(ErrorCode::Forbidden, phrase("This takes the role %1, and the token has the role %2.",
                                                     roleName(route.role), roleName(request.caller.role)));
        // What is done for a client ends when it goes away. To ask takes a system call, and hashing asks
        // often.
        std::atomic<double> asked = now();
        std::atomic<bool> gone = false;
        const CancellationScope whileConnected([&] {
            if (const double time = now(); std::abs(time - asked) > 0.05) {
                asked = time;
                gone = gone || incoming.is_connection_closed();
            }
            return gone.load();
        });
        send(route.handle(request), incoming, response);
    } catch (const Json::exception& error) {
        refuse(incoming, response, 400, phrase("The request is malformed: %1", error.what()));
    } catch (const std::exception& exception) {
        refuse(incoming, response, httpStatus(Error::from(exception).code()), exception.what());
    }
}

} // namespace

HttpServer::HttpServer(const Routes& routes, const Gatekeeper& gate)
    : m_server(std::make_unique<LimitedServer>()), m_lastRequest(now())
{
    m_server->set_tcp_nodelay(true);
    m_server->set_read_timeout(60);
    m_server->set_write_timeout(60);
    m_server->set_payload_max_length(std::numeric_limits<std::size_t>::max());
    // The library's default, SO_REUSEPORT, would let two workspaces share a port.
    m_server->set_socket_options([](socket_t socket) {
        const int on = 1;
        ::setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
    });

    using Handled = httplib::Server::HandlerResponse;
    m_server->set_pre_routing_handler([this, &gate](const httplib::Request& request,
                                                    httplib::Response& response) {
        keepEscapedSlashes(request);
        if (const auto caller = gate.identify(tokenOf(request), request.method, request.path)) {
            currentCaller = *caller;
            static_cast<LimitedServer&>(*m_server).noteIdentified();
            return Handled::Unhandled;
        }
        response.set_header("WWW-Authenticate", "Bearer");
        refuse(
            request, response, 401,
            isForMlflow(request) ? "Set the variables that `trainyard engine env` prints."
            : isForCloud(request)
                ? "This client has no token. Under `trainyard vertex`, use Google's Python clients or gcsfs."
            : request.path.starts_with(kHookPrefix)
                ? "Send the webhook's secret as `Authorization: Bearer SECRET`."
                : "The token is missing, unknown or revoked. Send a named one, or the content of the "
                  "workspace's `token` file, as `Authorization: Bearer TOKEN`.");
        return Handled::Handled;
    });
    m_server->set_error_handler([](const httplib::Request& request, httplib::Response& response) {
        if (response.body.empty())
            refuse(request, response, response.status, httplib::status_message(response.status), false);
    });

    for (const auto& route : withFormsMerged(routes)) {
        const auto serve = [this, &gate, route](const httplib::Request& request, httplib::Response& response,
                                                const httplib::ContentReader* reader) {
            ++m_requestsInProgress;
            const std::shared_ptr<void> inProgress(nullptr, [this](void*) {
                m_lastRequest = now();
                --m_requestsInProgress;
            });
            answer(route, request, reader, response);
            // A download goes on after its handler. Listening for events is no work.
            if (response.get_header_value("Content-Type") != "text/event-stream")
                response.content_provider_resource_releaser_ = [inProgress](bool) {};
            gate.record(currentCaller, route, request.path, response.status);
        };
        const auto plain = [serve](const httplib::Request& request, httplib::Response& response) {
            serve(request, response, nullptr);
        };
        const auto withBody = [serve](const httplib::Request& request, httplib::Response& response,
                                      const httplib::ContentReader& reader) {
            serve(request, response, &reader);
        };
        const std::string pattern =
            route.pattern.starts_with(kMlflowPrefix) || route.pattern.starts_with(kCloudPrefix)
                ? route.pattern
                : kApiPrefix + route.pattern;
        if (route.method == "GET")
            m_server->Get(pattern, plain);
        else if (route.method == "DELETE")
            m_server->Delete(pattern, withBody).Delete(pattern, plain);
        else if (route.method == "PATCH")
            m_server->Patch(pattern, withBody).Patch(pattern, plain);
        else if (route.method == "PUT")
            m_server->Put(pattern, withBody).Put(pattern, plain);
        else
            m_server->Post(pattern, withBody).Post(pattern, plain);
    }
}

HttpServer::~HttpServer()
{
    stop();
}

int HttpServer::listen(int preferredPort)
{
    int port = preferredPort;
    if (port == 0 || !m_server->bind_to_port(kLoopback, port)) {
        // A failed bind leaves the server unusable until it is stopped.
        m_server->stop();
        port = m_server->bind_to_any_port(kLoopback);
    }
    if (port < 0)
        throw systemError("listen on", kLoopback);
    m_listener = std::thread([this] { m_server->listen_after_bind(); });
    return port;
}

void HttpServer::stop()
{
    if (!m_listener.joinable())
        return;
    m_server->wait_until_ready();
    m_server->stop();
    m_listener.join();
}

double HttpServer::secondsSinceLastRequest() const
{
    return m_requestsInProgress > 0 ? 0 : now() - m_lastRequest;
}

} // namespace trainyard
