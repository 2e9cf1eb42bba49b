#pragma once

#include "base/text.h"
#include "protocol/depot_wire.h"

#include <map>
#include <memory>

// The interfaces that each kind of compute target implements. Calls may block, and may come from several
// threads at once. A call that cannot reach the target throws ErrorCode::Unreachable and is repeated later,
// so each must be safe to repeat. A back end does not handle retries, timeouts, ranks or logs.
namespace trainyard {

// File storage that both the engine and a job's nodes can reach. Names are relative paths;
// protocol/node_files.h has the layout.
class Depot {
public:
    virtual ~Depot() = default;

    // Returns the names for which no put() has completed.
    virtual Strings missing(const Strings& names) = 0;
    // Uploads a file or a folder, following links. put() and get() both keep executable bits and modification
    // times.
    virtual void put(const std::string& name, const fs::path& source) = 0;
    // Returns false if there is nothing of that name. `destination` does not exist yet, but its parent does.
    virtual bool get(const std::string& name, const fs::path& destination) = 0;
    // Writes a small file atomically, readable only by its owner.
    virtual void write(const std::string& name, std::string_view bytes) = 0;
    virtual std::string read(const std::string& name, std::uint64_t offset, std::size_t maxBytes) = 0;
    // Lists the files at any depth. Returns an empty list if the folder is absent.
    virtual std::vector<FileStamp> list(const std::string& folder) = 0;
    virtual void remove(const std::string& name) = 0;
    // Undoes a put().
    virtual void discard(const std::string& name) { remove(name); }
    // Downloads what the nodes wrote under `name` into folders inside `parent`, and returns those folders by
    // node. The key -1 means one folder for all nodes.
    virtual std::map<int, fs::path> getMade(const std::string& name, const fs::path& parent)
    {
        return get(name, parent / "all") ? std::map<int, fs::path>{{-1, parent / "all"}}
                                         : std::map<int, fs::path>();
    }
    // The shortest useful interval between polls of this depot.
    virtual double secondsBetweenLooks() const { return 0.002; }
    // Keeps a fetched output in the depot as an artifact, so that it need not be uploaded again. May do
    // nothing.
    virtual void keep(const std::string& /*output*/, const std::string& /*artifact*/) {}
};

// A request for one job on a number of identical nodes.
struct JobRequest {
    std::string id;    // a DNS label, and the same after a restart of the engine
    std::string title; // for people: RUN/STEP
    int firstNode = 0; // 0, unless the back end is one host of several
    int nodes = 1;
    int cpus = 1; // these three are for each node
    int gpus = 0;
    double memory = 0;  // bytes; 0 if the step does not say
    double timeout = 0; // the agent enforces it; seconds, 0 for none
    double grace = 0;
    std::string image; // the step's image, if Backend::runsImages()

    // Each node runs this with `sh -c`, once, with TRAINYARD_NODE set to its number, and TRAINYARD_DEPOT to
    // the folder in which it sees the depot. It exits with 0 whatever became of the step's processes. SIGTERM
    // stops them within `grace`.
    std::string script;
    // The names that nodes must download first if they work on a copy of the depot. See protocol/node_files.h
    // for what is transferred while the job runs.
    Strings needs;
    std::string folder;
    double bytes = 0; // the total size of what the job needs

    Json handle;          // what submit() returned; null if that was lost
    bool started = false; // every node has reported that it started
};

struct JobStatus {
    // Absent: never submitted, or forgotten. Ended: no node runs, and all that they wrote is in the depot.
    enum class Phase : std::uint8_t { Absent, Waiting, Running, Ended };

    Phase phase = Phase::Absent;
    // Why the job waits, or why the scheduler ended it: a phrase such as "waiting in Slurm: Resources".
    std::string reason;
    // The scheduler took the job's nodes away, as by pre-emption. The step restarts without using up a retry.
    bool displaced = false;
    // HoldsPart: some of the job's nodes are scheduled, and the others cannot be. TooLarge: the job would not
    // fit even on the idle cluster.
    enum class Stuck : std::uint8_t { No, HoldsPart, TooLarge };
    Stuck stuck = Stuck::No;
};

// A host, or a system that schedules jobs on its nodes.
class Backend {
public:
    // One check in a test of the target. `find` returns what it found, or throws if the check fails.
    struct Check {
        std::string name;
        std::function<std::string()> find;
    };

    virtual ~Backend() = default;

    // Returns the name to use in messages.
    virtual std::string name() const = 0;
    virtual Depot& depot() = 0;
    // Starts the job, unless this id has already been submitted. Returns a handle for finding the job again,
    // if the id is not enough. Throws ErrorCode::Conflict while the scheduler accepts no more jobs.
    virtual Json submit(const JobRequest& job) = 0;
    virtual JobStatus status(const JobRequest& job) = 0;
    // Ends the job, if need be, and deletes the scheduler's record of it. It is the last call for every job,
    // and comes early for a job that is still waiting or ignores its stop file.
    virtual void remove(const JobRequest& job) = 0;

    // A test of the target runs these checks in order until one fails, and then tries the depot.
    virtual std::vector<Check> checks() = 0;
    // Polled every few seconds while a user is watching. A host returns {reading}, as in protocol/readings.h.
    // A scheduler returns {summary}: a line such as "2 of 8 nodes idle".
    virtual Json overview() = 0;
    // A host has no scheduler, so the engine queues steps for its CPUs, memory and GPUs, and runs one node of
    // a job on it.
    virtual bool isHost() const { return false; }
    // The shortest interval between calls to status().
    virtual double secondsBetweenLooks() const { return isHost() ? 0 : 1; }
    // Whether a node's own record that it ended can be trusted without status(), because everything that it
    // wrote is in the depot by then.
    virtual bool nodesTellTheirEnd() const { return false; }
    // Whether the back end runs the node itself inside the step's `image`. Otherwise the node starts a
    // container.
    virtual bool runsImages() const { return false; }
};

using Backends = std::vector<std::shared_ptr<Backend>>;

} // namespace trainyard
