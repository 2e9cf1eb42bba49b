#pragma once

#include "base/json.h"

#include <chrono>
#include <functional>
#include <memory>
#include <optional>

namespace boost::asio {
class io_context; // NOLINT(readability-identifier-naming)
}

namespace trainyard {

// The connection of a request that has not been answered yet.
class HttpClient {
public:
    virtual ~HttpClient() = default;
    // Sends server-sent events, without waiting for the client. The request's answer then ends the stream
    // with its body.
    virtual void sendEvents(std::string_view events) = 0;
    virtual bool hasLeft() = 0;
};

struct HttpCall {
    std::string method;
    std::string path;
    std::string authorization;
    std::optional<std::int64_t> jsonBytes; // where binary tensors begin
    bool trial = false;
    std::string type;
    std::string body;
    std::shared_ptr<HttpClient> client; // null if the request came from this process
};

struct HttpAnswer {
    int status = 200;
    std::string body;
    std::string type = "application/json";
};

using Respond = std::function<void(HttpAnswer)>;

inline HttpAnswer refusalOf(int status, const std::string& message)
{
    return {status, jsonText({{"error", message}})};
}

// The endpoint's one thread. No client has a thread of its own, so slow or idle ones hold nobody up.
class EventLoop {
public:
    static constexpr std::size_t kLargestBody = std::size_t{10} << 20U;

    struct Site {
        // Called before the body is read. Returning an answer rejects the request.
        std::function<std::optional<HttpAnswer>(const HttpCall&)> admit;
        std::function<void(HttpCall, Respond)> handle;
        // Gives the refusal of a request that never reaches `handle` the shape that its route's errors have.
        std::function<HttpAnswer(const HttpCall&, HttpAnswer)> reshape;
    };

    EventLoop();
    ~EventLoop();

    void listen(const std::string& host, int port, Site site);
    // Connections then close after their next answer.
    void stopListening();
    void run();
    void stop();
    // Any thread may call it.
    void post(std::function<void()> action);
    void every(std::chrono::milliseconds interval, std::function<void()> action);
    void onStopSignal(std::function<void()> action);
    // Passes what arrives on the descriptor to `arrived`, and an empty text at its end, until the returned
    // handle is dropped.
    std::shared_ptr<void> follow(int descriptor, std::function<void(std::string_view)> arrived);
    boost::asio::io_context& context();

private:
    struct Parts;
    std::unique_ptr<Parts> m_parts;
};

} // namespace trainyard
