#pragma once

#include "launch/call_relay.h"
#include "launch/depot_mirror.h"
#include "launch/job_description.h"
#include "protocol/node_files.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace trainyard {

// Sends a job to its target and keeps the attempt's folder up to date, on a thread of its own. Its progress
// is stored in that folder, so after an engine restart a new RemoteJob continues from there.
class RemoteJob {
public:
    struct Progress {
        std::string delay;   // why the job is waiting
        bool ended = false;  // everything that the nodes wrote has been fetched
        std::string failure; // a failure that no process's exit shows
        bool displaced = false;
        bool requeued = false; // the job released its nodes before it started

        bool sending = false;

        bool operator==(const Progress&) const = default;
    };

    // `changed` is called from the job's thread.
    static std::shared_ptr<RemoteJob> start(RemoteWork work, std::function<void()> changed);
    RemoteJob(RemoteWork work, std::function<void()> changed);

    Progress progress() const;
    // Both stop the processes. Their output is still fetched, unless the job is cancelled and its target is
    // unreachable.
    void stop();
    void cancel();

private:
    // The part of the job that runs on one back end.
    struct Part {
        std::shared_ptr<Backend> backend;
        JobRequest request;
        JobStatus status{JobStatus::Phase::Waiting};
        std::string trouble; // why the back end could not be reached
        double reached = 0;
        double nextStatus = 0;
        double stuckSince = 0;
        bool hasSpecs = false; // node specs were sent, so the depot may hold the step's secrets
        bool submitted = false;
        bool toldToStop = false;
        bool toldOfPeers = false;
        bool nodesHaveEnded = false; // according to the nodes' own records
        bool done = false;
    };

    void run();
    Progress carryOut();
    void follow();
    void keepFilesFresh(const Part& part) const;
    void fetchCheckpoints();
    void fetchOutputs();
    void bringHome(Progress& end);
    void watchForDeadlock(Part& part);
    bool relayCalls(const Part& part);
    bool allNodes(const Part& part, const std::function<bool(const NodeRecord&)>& test) const;
    double secondsToNextLook(double age) const;
    void pause(double seconds);
    std::vector<Depot*> reachableDepots() const;
    void send(Part& part);
    void look(Part& part);
    void relay(Part& part);
    void collect(Part& part);
    void advance(Part& part);
    bool firstProcessSucceeded() const;
    std::string delay() const;
    Progress verdict() const;
    void tell(const Progress& progress);
    void cleanUp();

    NodeRecord recordOf(int node) const { return readNodeRecord(m_work.folder / nodeRecordName(node)); }
    fs::path noteOf(const Part& part) const
    {
        return m_work.folder / phrase("part-%1.json", part.request.firstNode);
    }
    std::string inJob(const std::string& name) const { return m_work.request.folder + "/" + name; }
    bool isStopping() const { return m_stopSince > 0; }

    const RemoteWork m_work;
    const std::function<void()> m_changed;
    std::vector<Part> m_parts;
    DepotMirror m_mirror;
    std::vector<CallRelay> m_relays; // by node
    double m_lastCall = 0;
    bool m_requeued = false;
    std::string m_failure;
    bool m_leavesFiles = false; // the job's files stay on the target, because fetching them failed
    std::atomic<double> m_stopSince = 0;
    std::atomic<bool> m_cancelled = false;
    mutable std::mutex m_mutex;
    std::condition_variable m_wake;
    Progress m_progress;
};

} // namespace trainyard
