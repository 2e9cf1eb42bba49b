#pragma once

#include "base/clock.h"
#include "base/process.h"
#include "protocol/endpoint_config.h"
#include "protocol/worker_job.h"
#include "workers/serving/generation.h"

#include <deque>
#include <list>

namespace trainyard {

// One request on its way through a replica.
struct ReplicaRequest {
    std::string payload; // encoded rows for a built-in model, and the body for a user's server
    std::size_t rows = 0;
    std::string type = "application/json";
    std::shared_ptr<Generation> generation; // for a request in OpenAI's protocol
    double arrived = 0;
    bool repeated = false;
    // With status 200, a built-in model's body is its numbers.
    Respond done;

    bool isAbandoned() const { return generation && generation->isAbandoned(); }
};

inline HttpAnswer clientLeft()
{
    return refusalOf(Generation::kClientLeft, "The client has closed its connection.");
}

// One process that serves a model. It ends with this object, and also if this process is killed.
class Replica {
public:
    struct Events {
        // Called when the replica has become ready, or has room again.
        std::function<void()> free;
        // Receives the requests that the replica had not answered.
        std::function<void(const std::string& cause, std::vector<ReplicaRequest>)> died;
    };

    static std::shared_ptr<Replica> start(EventLoop& loop, const EndpointConfig& config,
                                          const ServedModel& model, Events events);

    Replica(const Replica&) = delete;
    Replica& operator=(const Replica&) = delete;
    virtual ~Replica() = default;

    // Takes as many requests from the front of `waiting` as the replica has room for.
    virtual void take(std::deque<ReplicaRequest>& waiting) = 0;
    // Call it several times a second.
    virtual void tick() = 0;
    // The share of a language model's cache of keys and values that is in use, if that is known.
    virtual std::optional<double> cacheUsage() const { return std::nullopt; }
    // What a replica that is slow to start is doing.
    virtual std::string progress() const { return {}; }
    bool isReady() const { return m_ready; }
    bool hasBeenReady() const { return m_hasBeenReady; }
    bool isIdle() const { return m_inFlight.empty(); }
    double lastUsed() const { return m_lastUsed; }
    int pid() const { return m_pid; }

protected:
    Replica(EventLoop& loop, const EndpointConfig& config, Events events);

    // `script` runs the command, with the log as $0 and a socket to this process as standard output.
    void launch(const char* script, Command command, std::function<void(std::string_view)> arrived);
    fs::path writeJob(const WorkerJob& job) const;
    void setReady(bool ready);
    void die(const std::string& what);
    std::string lastLogLine() const;

    EventLoop& loop() const { return m_loop; }
    const FileDescriptor& socket() const { return m_socket; }
    const Events& events() const { return m_events; }
    std::list<ReplicaRequest>& inFlight() { return m_inFlight; }
    const std::list<ReplicaRequest>& inFlight() const { return m_inFlight; }
    void noteUse() { m_lastUsed = now(); }

private:
    EventLoop& m_loop;
    Events m_events;
    fs::path m_log;
    std::uint64_t m_logStart;
    TemporaryPath m_job;
    FileDescriptor m_socket;
    std::shared_ptr<void> m_following;
    std::list<ReplicaRequest> m_inFlight;
    int m_pid = 0;
    bool m_ready = false;
    bool m_hasBeenReady = false;
    double m_lastUsed = now();
};

// The longest that a request waits for a replica, and then for its answer.
constexpr double kRequestSeconds = 60;
// The longest that a request waits for a language model's slot, which is also how long OpenAI's clients wait.
constexpr double kSlotSeconds = 600;
// The longest that a replica may take to become ready.
constexpr double kReplicaStartSeconds = 600;

} // namespace trainyard
