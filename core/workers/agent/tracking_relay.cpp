#include "workers/agent/tracking_relay.h"

#include "base/clock.h"
#include "workers/agent/node_folders.h"
#include "workers/agent/stand_in_answers.h"

#include <httplib.h>

#include <sys/prctl.h>

namespace trainyard {
namespace {

// Their answers are empty, so a script never waits for them.
bool onlyReports(const RelayedCall& call)
{
    static const Strings endings = {"/log-batch",  "/log-metric", "/log-parameter", "/set-tag", "/delete-tag",
                                    "/log-inputs", "/log-model",  "/runs/outputs",  "/params",  "/tags"};
    if (call.isForCloud())
        return false;
    return call.uploads() || std::ranges::any_of(endings, [&](const std::string& ending) {
               return call.target.ends_with(ending);
           });
}

class TrackingRelay {
public:
    TrackingRelay(const NodeSpec& spec, fs::path job, int node) : m_job(std::move(job)), m_node(node)
    {
        for (const auto& process : spec.processes) {
            if (process.tracking.contains("MLFLOW_TRACKING_TOKEN"))
                m_ranks["Bearer " + process.tracking.at("MLFLOW_TRACKING_TOKEN")] = process.rank;
        }
    }

    void answer(const httplib::Request& request, httplib::Response& response,
                const httplib::ContentReader* upload)
    {
        // Other users of the node can reach the port too.
        const auto rank = m_ranks.find(request.get_header_value("Authorization"));
        if (rank == m_ranks.end()) {
            response.status = httplib::Unauthorized_401;
            return;
        }
        RelayedCall call{++m_lastNumber, rank->second, request.method, request.target, request.body};
        call.waits = !onlyReports(call);
        for (const char* name : {"Content-Range", "Content-Type", "Host", "Range"}) {
            if (call.isForCloud() && request.has_header(name))
                call.headers[name] = request.get_header_value(name);
        }
        // The engine cuts the range out.
        const_cast<httplib::Ranges&>(request.ranges).clear();
        if (upload)
            keepBody(call, *upload);
        note(call);
        response.set_content("{}", "application/json");
        if (!call.waits)
            return;

        // A closed laptop must not hold the training up, and once is enough to find that out.
        const double patience = parseNumber(environmentValue("TRAINYARD_RELAY_PATIENCE")).value_or(30);
        constexpr double kLongestWait = 100;
        const StandInAnswer standIn = standInAnswer(call, {request.params.begin(), request.params.end()});
        if (const std::int64_t missed = m_unanswered; missed != 0 && fs::exists(afresh(answerFile(missed))))
            m_unanswered = 0;
        if (awaitAnswer(call,
                        standIn.body.is_null() ? kLongestWait
                        : m_unanswered != 0    ? 0
                                               : patience,
                        response))
            return;
        m_unanswered = call.number;
        if (!standIn.newId.empty())
            note({.number = call.number, .standInId = standIn.newId});
        response.status = standIn.body.is_null() ? httplib::ServiceUnavailable_503 : httplib::OK_200;
        response.set_content(jsonText(standIn.body), "application/json");
    }

private:
    fs::path answerFile(std::int64_t number) const { return m_job / callAnswerName(m_node, number); }

    void note(const RelayedCall& call)
    {
        const std::scoped_lock lock(m_mutex);
        appendToFile(m_job / kReportsFolder / callsName(m_node), jsonText(call) + "\n");
    }

    void keepBody(const RelayedCall& call, const httplib::ContentReader& upload) const
    {
        const TemporaryPath draft(m_job);
        const auto file = openFile(draft.path(), O_WRONLY | O_CREAT);
        if (!upload([&](const char* bytes, std::size_t count) {
                writeAll(file, {bytes, count}, draft.path());
                return true;
            }))
            throw badInput("The upload was cut short.");
        const fs::path kept = m_job / callBodyName(m_node, call.number);
        fs::create_directories(kept.parent_path());
        fs::rename(draft.path(), kept);
    }

    bool awaitAnswer(const RelayedCall& call, double seconds, httplib::Response& response) const
    {
        const fs::path file = answerFile(call.number);
        const auto partOf = [&](int number) { return phrase("%1.%2", file, number); };
        for (const double end = now() + seconds; now() < end;
             std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
            const Json head = Json::parse(readRange(afresh(file), 0, SIZE_MAX), nullptr, false);
            int arrived = 0;
            while (head.is_object() && fs::exists(partOf(arrived)))
                ++arrived;
            if (!head.is_object() || arrived < head.at("parts"))
                continue;
            std::string body = head.at("start");
            for (int number = 0; number < arrived; ++number)
                body += readFile(partOf(number));
            response.status = head.at("status");
            for (const auto& [name, value] : member(head, "headers").items())
                response.set_header(name, value.get<std::string>());
            response.set_content(std::move(body), plainText(head.at("type")));
            return true;
        }
        return false;
    }

    const fs::path m_job;
    const int m_node;
    std::map<std::string, int> m_ranks; // by their Authorization header
    std::atomic<std::int64_t> m_lastNumber = 0;
    std::atomic<std::int64_t> m_unanswered = 0;
    std::mutex m_mutex;
};

} // namespace

int startTrackingRelay(const NodeSpec& spec, const fs::path& job, int node)
{
    Pipe announcement;
    const pid_t child = ::fork();
    if (child < 0)
        throw systemError("start", "the relay for MLflow");
    int port = 0;
    if (child > 0) {
        announcement.writeEnd = {};
        if (::read(announcement.readEnd.get(), &port, sizeof port) != sizeof port || port <= 0)
            throw badInput("it cannot listen on 127.0.0.1");
        return port;
    }

    ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    TrackingRelay relay(spec, job, node);
    httplib::Server server;
    server.set_tcp_nodelay(true).set_payload_max_length(SIZE_MAX);
    // Each rank keeps a connection open, and that holds a thread.
    server.new_task_queue = [&] { return new httplib::ThreadPool(2, 16 + 4 * spec.processes.size()); };
    const auto plain = [&](const httplib::Request& request, httplib::Response& response) {
        relay.answer(request, response, nullptr);
    };
    server.Get(".*", plain).Post(".*", plain).Patch(".*", plain).Delete(".*", plain);
    const auto withBody = [&](const httplib::Request& request, httplib::Response& response,
                              const httplib::ContentReader& upload) {
        relay.answer(request, response, &upload);
    };
    server.Put(".*", withBody).Post("/cloud/.*", withBody).Patch("/cloud/.*", withBody);
    port = server.bind_to_any_port("127.0.0.1");
    if (::write(announcement.writeEnd.get(), &port, sizeof port) == sizeof port)
        server.listen_after_bind();
    ::_exit(0);
}

} // namespace trainyard
