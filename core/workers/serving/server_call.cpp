#include "workers/serving/server_call.h"

#include "protocol/openai.h"
#include "protocol/tcp_signature.h"

#include <utility>

#include <boost/asio/generic/stream_protocol.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http.hpp>

namespace trainyard {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Failure = boost::system::error_code;
using Protocol = asio::generic::stream_protocol;

class Exchange : public std::enable_shared_from_this<Exchange> {
public:
    Exchange(asio::io_context& context, ServerCall call)
        : m_socket(context),
          m_timer(context),
          m_call(std::move(call)),
          m_request(m_call.body.empty() ? http::verb::get : http::verb::post, m_call.route, 11,
                    std::move(m_call.body))
    {
        if (!m_call.type.empty())
            m_request.set(http::field::content_type, m_call.type);
        m_request.keep_alive(false);
        m_request.prepare_payload();
        m_parser.body_limit(std::uint64_t{1} << 30U);
        m_parser.header_limit(65'536);
        m_buffer.reserve(16'384);
    }

    void connect(const ServerAddress& address)
    {
        const auto port = static_cast<unsigned short>(address.port);
        const Protocol::endpoint server =
            address.socket.empty()
                ? Protocol::endpoint(asio::ip::tcp::endpoint(asio::ip::address_v4::loopback(), port))
                : Protocol::endpoint(asio::local::stream_protocol::endpoint(address.socket));
        m_request.set(http::field::host, port == 0 ? "localhost" : phrase("127.0.0.1:%1", port));
        // If the socket cannot be opened, async_connect() says so.
        if (Failure ignored; !m_socket.open(server.protocol(), ignored) && address.socket.empty()) {
            // NOLINTNEXTLINE(bugprone-unused-return-value)
            m_socket.set_option(asio::ip::tcp::no_delay(true), ignored);
            if (!address.key.empty())
                requireSignature(m_socket.native_handle(), AF_INET, address.key);
        }
        allow(m_call.secondsToConnect);
        m_socket.async_connect(server, then(&Exchange::write));
    }

    void close()
    {
        m_over = true;
        m_timer.cancel();
        Failure ignored;
        m_socket.close(ignored); // NOLINT(bugprone-unused-return-value)
    }

private:
    // A handler that goes on with `next`, unless the operation has failed or the call is over.
    struct Continuation {
        std::shared_ptr<Exchange> self;
        void (Exchange::*next)();

        void operator()(Failure failure, std::size_t /*bytes*/ = 0) const
        {
            if (failure)
                self->finish(refusalOf(ServerCall::kClosed, "The model's server closed the connection."));
            else if (!self->m_over)
                (*self.*next)();
        }
    };

    Continuation then(void (Exchange::*next)()) { return {shared_from_this(), next}; }

    void allow(double seconds)
    {
        m_timer.expires_after(std::chrono::milliseconds(std::lround(seconds * 1000)));
        m_timer.async_wait([self = shared_from_this()](Failure failure) {
            if (!failure)
                self->finish(refusalOf(504, "The model's server did not answer in time."));
        });
    }

    void write()
    {
        allow(m_call.secondsOfSilence);
        http::async_write(m_socket, m_request, then(&Exchange::read));
    }

    void read()
    {
        auto& answer = m_parser.get();
        const std::string type(answer[http::field::content_type]);
        if (m_call.events && answer.result_int() == 200 && type.starts_with(kEventStreamType))
            m_call.events(std::exchange(answer.body(), {}));
        if (m_parser.is_done()) {
            finish({static_cast<int>(answer.result_int()), std::move(answer.body()),
                    type.empty() ? HttpAnswer().type : type});
            return;
        }
        allow(m_call.secondsOfSilence);
        http::async_read_some(m_socket, m_buffer, m_parser, then(&Exchange::read));
    }

    void finish(HttpAnswer answer)
    {
        if (m_over)
            return;
        close();
        m_call.answered(std::move(answer));
    }

    asio::basic_stream_socket<Protocol, asio::io_context::executor_type> m_socket;
    asio::steady_timer m_timer;
    ServerCall m_call;
    http::request<http::string_body> m_request;
    boost::beast::flat_buffer m_buffer;
    http::response_parser<http::string_body> m_parser;
    bool m_over = false;
};

} // namespace

std::shared_ptr<void> callServer(EventLoop& loop, const ServerAddress& address, ServerCall call)
{
    const auto exchange = std::make_shared<Exchange>(loop.context(), std::move(call));
    exchange->connect(address);
    return {exchange.get(), [exchange](void*) { exchange->close(); }};
}

} // namespace trainyard
