#pragma once

#include "launch/depot_mirror.h"
#include "protocol/node_files.h"

#include <atomic>
#include <condition_variable>
#include <mutex>

namespace trainyard {

// All that a job on a target consists of.
struct RemoteWork {
    Backends backends;  // one, or a host for each node
    JobRequest request; // without its script and needs
    std::vector<NodePlan> plans;
    std::map<std::string, fs::path> files; // what the depot must have, by its name there
    Strings programs;                      // Trainyard's own that the plans start, as programBlank()
    std::string installedIn;               // where the nodes have those already, if they do
    std::string setup;
    fs::path folder;        // the attempt's, on this machine
    fs::path workingFolder; // there, for what the processes wrote in theirs
    fs::path checkpoints;   // empty if the step has none
    // Where an output that has been fetched belongs among the depot's artifacts.
    std::function<std::string(const fs::path&)> artifactName;
};

std::string programBlank(const std::string& job, const std::string& program);

// Sends a job to its target and keeps the attempt's folder up to date, on a thread of its own. What it has
// done is in that folder, so a new one goes on where the last engine's stopped.
class RemoteJob {
public:
    struct Progress {
        std::string delay;   // what holds it up
        bool ended = false;  // all that the nodes wrote is here
        std::string failure; // one that no process's exit tells of
        bool displaced = false;

        bool operator==(const Progress&) const = default;
    };

    // `changed` is called from the job's thread.
    static std::shared_ptr<RemoteJob> start(RemoteWork work, std::function<void()> changed);
    RemoteJob(RemoteWork work, std::function<void()> changed);

    Progress progress() const;
    // Stops the processes. What they have made is still fetched, unless it is cancelled and out of reach.
    void stop();
    void cancel();

private:
    // What one back end has of the job.
    struct Part {
        std::shared_ptr<Backend> backend;
        JobRequest request;
        JobStatus status{JobStatus::Phase::Waiting};
        std::string trouble; // why it could not be reached
        double reached = 0;
        double nextStatus = 0;
        bool hasPlans = false; // its depot may hold the step's secrets
        bool submitted = false;
        bool toldToStop = false;
        bool toldOfPeers = false;
        bool done = false;
    };

    void run();
    Progress carryOut();
    void follow();
    void fetchCheckpoints();
    void fetchOutputs();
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
    std::string m_failure;
    bool m_leavesFiles = false; // they could not be fetched
    std::atomic<double> m_stopSince = 0;
    std::atomic<bool> m_cancelled = false;
    mutable std::mutex m_mutex;
    std::condition_variable m_wake;
    Progress m_progress;
};

} // namespace trainyard
