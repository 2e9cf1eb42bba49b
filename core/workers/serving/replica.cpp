#include "workers/serving/replica.h"

#include "protocol/replica_frames.h"
#include "protocol/worker_programs.h"
#include "workers/serving/server_replica.h"

#include <csignal>

#include <poll.h>
#include <sys/socket.h>

namespace trainyard {
namespace {

class ModelReplica : public Replica, public std::enable_shared_from_this<ModelReplica> {
public:
    ModelReplica(EventLoop& loop, const EndpointConfig& config, const ServedModel& model, Events events)
        : Replica(loop, config, std::move(events)), m_mostRows(config.setting<std::size_t>("max_batch"))
    {
        const WorkerJob job{.uses = "model.serve",

                            .inputs = {{"model", {model.path}}}};
        const bool onGpu = config.setting("gpu", false);
        Command command{{workerProgram(modelWorkerName(onGpu)), writeJob(job)},
                        config.setting<Environment>("gpu_variables")};
        command.environment.merge(currentEnvironment());
        command.environment["TRAINYARD_GPUS"] = onGpu ? "1" : "0";
        command.environment.erase("LOCAL_RANK");
        command.environment["OMP_NUM_THREADS"] = "1";
        launch(R"(exec "$@" <&1 >>"$0" 2>&1)", command, [this](std::string_view bytes) { receive(bytes); });
    }

    // Whatever has come while the last batch was scored is the next one, so nothing waits for a batch to
    // fill.
    void take(std::deque<ReplicaRequest>& waiting) override
    {
        if (!isReady() || !isIdle() || waiting.empty())
            return;
        std::string requests;
        for (std::size_t rows = 0;
             !waiting.empty() && (rows == 0 || rows + waiting.front().rows <= m_mostRows);
             waiting.pop_front()) {
            rows += waiting.front().rows;
            appendFrame(requests, FrameKind::Rows,
                        inFlight().emplace_back(std::move(waiting.front())).payload);
        }
        appendFrame(m_unsent, FrameKind::Batch, requests);
        noteUse();
        flush();
    }

    void tick() override
    {
        flush();
        if (hasBeenReady() ? !isIdle() && now() > lastUsed() + kRequestSeconds
                           : now() > lastUsed() + kReplicaStartSeconds) {
            ::kill(pid(), SIGKILL);
            die(hasBeenReady() ? "did not answer" : "did not start");
        }
    }

private:
    // An idle replica reads at once. One that does not must not hold the endpoint up.
    void flush()
    {
        for (pollfd room{socket().get(), POLLOUT, 0}; !m_unsent.empty();) {
            if (const auto count =
                    ::send(room.fd, m_unsent.data(), m_unsent.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
                count > 0)
                m_unsent.erase(0, static_cast<std::size_t>(count));
            else if (errno != EAGAIN || ::poll(&room, 1, 20) <= 0)
                return;
        }
    }

    void receive(std::string_view bytes)
    {
        std::string_view rest = m_received.append(bytes);
        auto batch = takeFrame(rest);
        if (!batch)
            return;
        const auto self = shared_from_this();
        const std::string received = std::exchange(m_received, {});
        std::string_view answers = std::string_view(received).substr(kFrameHeadBytes);
        std::list<ReplicaRequest> answered = std::exchange(inFlight(), {});
        // The next batch is scored while these answers are written.
        setReady(true);
        for (auto& request : answered) {
            const ReplicaFrame answer =
                takeFrame(answers).value_or(ReplicaFrame{FrameKind::Failed, "The replica gave no answer."});
            const std::string content(answer.content);
            request.done(answer.kind == FrameKind::Numbers
                             ? HttpAnswer{200, content}
                             : refusalOf(answer.kind == FrameKind::Refused ? 400 : 500, content));
        }
    }

    std::size_t m_mostRows;
    std::string m_unsent;
    std::string m_received;
};

} // namespace

std::shared_ptr<Replica> Replica::start(EventLoop& loop, const EndpointConfig& config,
                                        const ServedModel& model, Events events)
{
    if (config.hasOwnServer())
        return startOwnServer(loop, config, model, std::move(events));
    if (model.language)
        return startLlamaServer(loop, config, model, std::move(events));
    return std::make_shared<ModelReplica>(loop, config, model, std::move(events));
}

Replica::Replica(EventLoop& loop, const EndpointConfig& config, Events events)
    : m_loop(loop),
      m_events(std::move(events)),
      m_log(fs::path(config.folder) / kReplicaLogFile),
      m_logStart(sizeOrZero(m_log)),
      m_job(config.folder)
{
}

fs::path Replica::writeJob(const WorkerJob& job) const
{
    writeFile(m_job.path(), jsonText(job.toJson()));
    return m_job.path();
}

void Replica::launch(const char* script, Command command, std::function<void(std::string_view)> arrived)
{
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        throw systemError("create", "a socket");
    m_socket = FileDescriptor(ends[0]);
    command.arguments.insert(command.arguments.begin(), {"/bin/sh", "-c", script, m_log});
    command.environment.erase("TRAINYARD_ENDPOINT_TOKEN");
    m_pid = startDetached(command, FileDescriptor(ends[1]));
    m_following = m_loop.follow(m_socket.get(), [this, arrived = std::move(arrived)](std::string_view bytes) {
        bytes.empty() ? die("ended") : arrived(bytes);
    });
}

void Replica::setReady(bool ready)
{
    if (ready && !std::exchange(m_hasBeenReady, true))
        noteUse();
    m_ready = ready;
    if (ready)
        m_events.free();
}

std::string Replica::lastLogLine() const
{
    const auto size = sizeOrZero(m_log);
    const std::string tail =
        readRange(m_log, std::max(m_logStart, size - std::min<std::uint64_t>(size, 2000)), 2000);
    return replaced(std::string(trimmed(split(trimmed(tail), '\n').back())), kWorkerErrorPrefix, "");
}

void Replica::die(const std::string& what)
{
    m_following.reset();
    m_ready = false;
    const std::string said = lastLogLine();
    std::vector<ReplicaRequest> unanswered(std::make_move_iterator(m_inFlight.begin()),
                                           std::make_move_iterator(m_inFlight.end()));
    m_inFlight.clear();
    // This object may be gone afterwards.
    std::function(m_events.died)(phrase("A replica %1%2 %3", what, said.empty() ? "." : ":", said),
                                 std::move(unanswered));
}

} // namespace trainyard
