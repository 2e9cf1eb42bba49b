#include "model_format/raw_rows.h"
#include "protocol/descriptor_passing.h"
#include "protocol/replica_frames.h"
#include "workers/python/own_python.h"
#include "workers/runtimes/frameworks/model_requirements.h"
#include "workers/runtimes/runtime.h"

#include <array>
#include <csignal>

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace trainyard {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Grade, expected, answer, loss, tokens)

namespace {

// A process in the model's own environment. trainyard/runtimes/__main__.py describes what the two exchange.
class PythonRuntime : public Runtime {
public:
    PythonRuntime(const ModelFiles& files, const RuntimeSetup& setup)
    {
        Environment variables = currentEnvironment();
        const fs::path environment = providePython(lockOfModel(files, variables), variables);
        variables["OMP_NUM_THREADS"] = toText(setup.threads);
        variables["TRAINYARD_GPUS"] = setup.onGpu ? "1" : "0";
        start(ownPythonCommand(environment, "trainyard.runtimes", {files.path}, variables));
        const Json stated = parseJson(receive(), "The model's signature");
        m_signature = files.described ? ModelManifest::read(files.path) : ModelManifest::fromJson(stated);
    }

    ~PythonRuntime() override
    {
        ::kill(m_pid, SIGKILL);
        ::waitpid(m_pid, nullptr, 0);
    }

    const ModelManifest& signature() const override { return m_signature; }

    Scores score(std::string_view encoded) override
    {
        const std::string answer = ask(encoded, {});
        if (m_signature.target.output != Target::Output::Numbers)
            return {{},
                    parseJson(quoteNonFiniteWords(answer), "The model's answer").get<std::vector<Json>>()};
        std::vector<double> numbers(answer.size() / sizeof(double));
        std::memcpy(numbers.data(), answer.data(), numbers.size() * sizeof(double));
        return {numbers};
    }

    std::vector<Grade> grade(std::string_view encoded, const Json& expected) override
    {
        Json grades =
            parseJson(quoteNonFiniteWords(ask(encoded, {{"expected", expected}})), "The model's answer");
        for (auto& one : grades)
            one["loss"] = decodeNumber(one.at("loss"));
        return grades;
    }

private:
    // The process's output is the socket, so its own messages reach the log through this process's
    // descriptor.
    void start(const Command& command)
    {
        std::array<int, 2> ends{};
        if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
            throw systemError("create", "a socket");
        m_socket = FileDescriptor(ends[0]);
        m_pid = startDetached(command, FileDescriptor(ends[1]));
        sendDescriptor(m_socket, FileDescriptor(::dup(STDERR_FILENO)));
    }

    std::string ask(std::string_view encoded, Json request)
    {
        std::string numbers(m_signature.image ? encoded : "");
        request["rows"] = countEncodedRows(m_signature, encoded);
        if (!m_signature.image) {
            const RawRows rows(m_signature, encoded);
            for (std::size_t place = 0; const auto& feature : m_signature.features) {
                for (std::size_t row = 0; row < rows.size(); ++row) {
                    if (!feature.isText())
                        numbers += rows.cell(row, place);
                    else if (const auto text = rows.text(row, place))
                        request["texts"][feature.name].push_back(*text);
                    else
                        request["texts"][feature.name].push_back(nullptr);
                }
                ++place;
            }
        }
        std::string frames;
        appendFrame(frames, FrameKind::Rows, jsonText(request));
        appendFrame(frames, FrameKind::Numbers, numbers);
        for (std::string_view rest = frames; !rest.empty();) {
            const auto count = ::send(m_socket.get(), rest.data(), rest.size(), MSG_NOSIGNAL);
            if (count < 0 && errno != EINTR)
                break;
            rest.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        }
        return receive();
    }

    std::string receive()
    {
        std::string received;
        for (std::array<char, 1 << 16> buffer;;) { // NOLINT(*-member-init)
            std::string_view bytes = received;
            if (const auto frame = takeFrame(bytes)) {
                if (frame->kind == FrameKind::Numbers)
                    return std::string(frame->content);
                throw Error(frame->kind == FrameKind::Refused ? ErrorCode::BadInput : ErrorCode::Internal,
                            std::string(frame->content));
            }
            const auto count = ::read(m_socket.get(), buffer.data(), buffer.size());
            if (count == 0 || (count < 0 && errno != EINTR))
                throw Error(ErrorCode::Unreachable,
                            "The model's Python process has ended. " + shortened(received, 500));
            received.append(buffer.data(), static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
        }
    }

    FileDescriptor m_socket;
    int m_pid = 0;
    ModelManifest m_signature;
};

} // namespace

std::unique_ptr<Runtime> loadPython(const ModelFiles& files, const RuntimeSetup& setup)
{
    return std::make_unique<PythonRuntime>(files, setup);
}

} // namespace trainyard
