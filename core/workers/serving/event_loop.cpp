#include "workers/serving/event_loop.h"

#include "base/clock.h"
#include "base/error.h"
#include "base/text.h"
#include "protocol/endpoint_config.h"
#include "protocol/openai.h"

#include <charconv>
#include <cmath>
#include <list>
#include <utility>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/posix/stream_descriptor.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

#include <poll.h>

namespace trainyard {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Failure = boost::system::error_code;
using Socket = asio::basic_stream_socket<asio::ip::tcp, asio::io_context::executor_type>;

// For a client to send a request, or to take its answer.
constexpr double kClientSeconds = 60;
// What a client may fall behind a stream.
constexpr std::size_t kMostUnsentBytes = std::size_t{32} << 20U;

class Session : public HttpClient, public std::enable_shared_from_this<Session> {
public:
    Session(Socket socket, const EventLoop::Site& site, const asio::ip::tcp::acceptor& acceptor)
        : m_socket(std::move(socket)), m_site(site), m_acceptor(acceptor)
    {
    }

    void readHead()
    {
        m_deadline = now() + kClientSeconds;
        auto& parser = m_parser.emplace();
        // Checked below, since Beast 1.74 misses a length that arrives with its body.
        parser.body_limit(UINT64_MAX);
        http::async_read_header(
            m_socket, m_buffer, parser, [self = shared_from_this(), &parser](Failure failure, std::size_t) {
                if (!failure)
                    self->admit(parser);
                else if (failure.category() == make_error_code(http::error::bad_method).category() &&
                         failure != http::error::end_of_stream)
                    self->send(refusalOf(400, "This is not an HTTP request."), false);
            });
    }

    void closeIfLate(double time)
    {
        if (time > m_deadline)
            close();
    }

    void sendEvents(std::string_view events) override
    {
        // A proxy must not collect the events.
        if (!std::exchange(m_streaming, true))
            m_unsent = phrase("HTTP/1.1 200 OK\r\nContent-Type: %1\r\nCache-Control: "
                              "no-cache\r\nX-Accel-Buffering: no\r\n%2%3\r\n",
                              kEventStreamType, m_chunked ? "Transfer-Encoding: chunked\r\n" : "",
                              m_keepAlive && m_chunked ? "" : "Connection: close\r\n");
        if (m_chunked) {
            std::array<char, 16> size{};
            m_unsent.append(size.data(), std::to_chars(size.begin(), size.end(), events.size(), 16).ptr)
                .append("\r\n");
        }
        m_unsent.append(events).append(m_chunked ? "\r\n" : "");
        m_unsent.size() > kMostUnsentBytes ? close() : flushEvents();
    }

    bool hasLeft() override
    {
        pollfd ending{m_socket.native_handle(), POLLRDHUP, 0};
        return !m_socket.is_open() || ::poll(&ending, 1, 0) > 0;
    }

private:
    using Parser = http::request_parser<http::string_body>;

    void close()
    {
        Failure ignored;
        m_socket.close(ignored); // NOLINT(bugprone-unused-return-value)
    }

    static HttpAnswer tooLarge()
    {
        return refusalOf(413, phrase("A request may have %1 MB at most.", EventLoop::kLargestBody >> 20U));
    }

    void admit(Parser& parser)
    {
        const auto& head = parser.get();
        const auto text = [](boost::beast::string_view view) {
            return std::string(view.data(), view.size());
        };
        m_call = {text(head.method_string()),
                  text(head.target().substr(0, head.target().find('?'))),
                  text(head[http::field::authorization]),
                  parseInteger(text(head["Inference-Header-Content-Length"])),
                  head.count(kTrialHeader) > 0,
                  text(head[http::field::content_type])};
        auto refusal = m_site.admit(m_call);
        if (!refusal && parser.content_length().value_or(0) > EventLoop::kLargestBody)
            refusal = tooLarge();
        if (!refusal && head.count(http::field::content_encoding) > 0 &&
            head[http::field::content_encoding] != "identity")
            refusal = refusalOf(415, "Send the body uncompressed.");
        if (refusal) {
            send(m_site.reshape(m_call, *refusal), false);
            return;
        }
        parser.body_limit(EventLoop::kLargestBody);
        if (boost::beast::iequals(head[http::field::expect], "100-continue")) {
            asio::async_write(
                m_socket, asio::buffer(std::string_view("HTTP/1.1 100 Continue\r\n\r\n")),
                [self = shared_from_this(), &parser](Failure, std::size_t) { self->readBody(parser); });
        } else {
            readBody(parser);
        }
    }

    void readBody(Parser& parser)
    {
        http::async_read(
            m_socket, m_buffer, parser, [self = shared_from_this(), &parser](Failure failure, std::size_t) {
                if (failure) {
                    const HttpAnswer refusal = failure == http::error::body_limit
                                                   ? tooLarge()
                                                   : refusalOf(400, "The body is cut short.");
                    self->send(self->m_site.reshape(self->m_call, refusal), false);
                    return;
                }
                self->m_deadline = HUGE_VAL;
                self->m_call.body = std::move(parser.get().body());
                self->m_call.client = self;
                self->m_keepAlive = parser.keep_alive();
                self->m_chunked = parser.get().version() > 10;
                self->m_site.handle(std::move(self->m_call), [self](const HttpAnswer& answer) {
                    self->m_streaming ? self->endEvents(answer.body)
                                      : self->send(answer, self->m_keepAlive && self->m_acceptor.is_open());
                });
            });
    }

    void endEvents(std::string_view last)
    {
        sendEvents(last);
        // An empty chunk ends the body.
        sendEvents({});
        m_streaming = false;
    }

    // Whatever comes while a write is under way goes with the next one.
    void flushEvents()
    {
        if (!m_sending.empty())
            return;
        m_deadline = now() + kClientSeconds;
        m_sending.swap(m_unsent);
        asio::async_write(
            m_socket, asio::buffer(m_sending), [self = shared_from_this()](Failure failure, std::size_t) {
                self->m_sending.clear();
                self->m_deadline = HUGE_VAL;
                if (failure)
                    self->close();
                else if (!self->m_unsent.empty())
                    self->flushEvents();
                else if (!self->m_streaming)
                    self->goOn(self->m_keepAlive && self->m_chunked && self->m_acceptor.is_open());
            });
    }

    void send(const HttpAnswer& answer, bool keepAlive)
    {
        m_deadline = now() + kClientSeconds;
        m_answer = {static_cast<http::status>(answer.status), 11, answer.body};
        m_answer.set(http::field::content_type, answer.type);
        if (answer.status == 429)
            m_answer.set(http::field::retry_after, "1");
        m_answer.keep_alive(keepAlive);
        m_answer.prepare_payload();
        http::async_write(m_socket, m_answer,
                          [self = shared_from_this(), keepAlive](Failure failure, std::size_t) {
                              self->goOn(!failure && keepAlive);
                          });
    }

    void goOn(bool keepAlive)
    {
        if (keepAlive) {
            readHead();
        } else if (Failure failure; !m_socket.shutdown(Socket::shutdown_send, failure)) {
            m_deadline = now() + 5;
            discardRest();
        }
    }

    // Closing on unread bytes would reset the connection, and the client would miss the answer.
    void discardRest()
    {
        m_buffer.clear();
        m_socket.async_read_some(m_buffer.prepare(65'536),
                                 [self = shared_from_this()](Failure failure, std::size_t) {
                                     if (!failure)
                                         self->discardRest();
                                 });
    }

    Socket m_socket;
    const EventLoop::Site& m_site;
    const asio::ip::tcp::acceptor& m_acceptor;
    boost::beast::flat_buffer m_buffer;
    std::optional<Parser> m_parser;
    HttpCall m_call;
    http::response<http::string_body> m_answer;
    double m_deadline = 0;
    bool m_keepAlive = false;
    bool m_chunked = false; // HTTP/1.0 has no chunks
    bool m_streaming = false;
    std::string m_sending;
    std::string m_unsent;
};

struct Follower {
    asio::posix::stream_descriptor stream;
    std::function<void(std::string_view)> arrived;
    std::array<char, 65'536> buffer{};

    static void read(const std::shared_ptr<Follower>& self)
    {
        self->stream.async_read_some(asio::buffer(self->buffer), [self](Failure failure, std::size_t count) {
            if (self->stream.is_open())
                self->arrived({self->buffer.data(), failure ? 0 : count});
            if (!failure && self->stream.is_open())
                read(self);
        });
    }
};

} // namespace

struct EventLoop::Parts {
    asio::io_context context{1};
    asio::ip::tcp::acceptor acceptor{context};
    asio::signal_set signals{context};
    std::list<asio::steady_timer> timers;
    std::vector<std::weak_ptr<Session>> sessions;
    Site site;
    bool accepting = false;

    void accept()
    {
        accepting = true;
        acceptor.async_accept(context, [this](Failure failure, Socket socket) {
            // Out of descriptors: the next sweep tries again.
            accepting = false;
            if (failure)
                return;
            socket.set_option(asio::ip::tcp::no_delay(true), failure); // NOLINT(bugprone-unused-return-value)
            const auto session = std::make_shared<Session>(std::move(socket), site, acceptor);
            sessions.push_back(session);
            session->readHead();
            accept();
        });
    }

    void sweep()
    {
        std::erase_if(sessions, [time = now()](const std::weak_ptr<Session>& known) {
            const auto session = known.lock();
            if (session)
                session->closeIfLate(time);
            return !session;
        });
        if (!accepting && acceptor.is_open())
            accept();
    }

    static void repeat(asio::steady_timer& timer, std::chrono::milliseconds interval,
                       std::function<void()> action)
    {
        timer.expires_after(interval);
        timer.async_wait([&timer, interval, action = std::move(action)](Failure failure) mutable {
            if (failure)
                return;
            action();
            repeat(timer, interval, std::move(action));
        });
    }
};

EventLoop::EventLoop() : m_parts(std::make_unique<Parts>()) {}

EventLoop::~EventLoop() = default;

void EventLoop::listen(const std::string& host, int port, Site site)
{
    m_parts->site = std::move(site);
    try {
        m_parts->acceptor = {m_parts->context,
                             {asio::ip::make_address(host), static_cast<unsigned short>(port)}};
    } catch (const boost::system::system_error& error) {
        throw badInput(phrase("Cannot listen on %1:%2: %3.", host, port, error.code().message()));
    }
    ::fcntl(m_parts->acceptor.native_handle(), F_SETFD, FD_CLOEXEC);
    m_parts->accept();
    every(std::chrono::seconds(1), [this] { m_parts->sweep(); });
}

void EventLoop::stopListening()
{
    m_parts->acceptor.close();
}

boost::asio::io_context& EventLoop::context()
{
    return m_parts->context;
}

void EventLoop::run()
{
    m_parts->context.run();
}

void EventLoop::stop()
{
    m_parts->context.stop();
}

void EventLoop::post(std::function<void()> action)
{
    asio::post(m_parts->context, std::move(action));
}

void EventLoop::every(std::chrono::milliseconds interval, std::function<void()> action)
{
    Parts::repeat(m_parts->timers.emplace_back(m_parts->context), interval, std::move(action));
}

void EventLoop::onStopSignal(std::function<void()> action)
{
    m_parts->signals.add(SIGTERM);
    m_parts->signals.async_wait([action = std::move(action)](Failure failure, int) {
        if (!failure)
            action();
    });
}

std::shared_ptr<void> EventLoop::follow(int descriptor, std::function<void(std::string_view)> arrived)
{
    const auto follower =
        std::make_shared<Follower>(Follower{{m_parts->context, ::dup(descriptor)}, std::move(arrived)});
    Follower::read(follower);
    return {follower.get(), [follower](void*) { follower->stream.close(); }};
}

} // namespace trainyard
