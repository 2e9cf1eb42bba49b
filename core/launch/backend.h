#pragma once

#include "base/text.h"
#include "protocol/depot_wire.h"

#include <map>
#include <memory>

// What a kind of target has to provide. Every call may block, and comes from any thread, several at once. One
// that does not get through throws ErrorCode::Unreachable and is repeated later, so each must be safe to
// repeat. Retries, timeouts, ranks and logs are not a back end's business.
namespace trainyard {

// Files that both the engine and a job's nodes can reach. Names are relative paths; protocol/node_files.h has
// the layout.
class Depot {
public:
    virtual ~Depot() = default;

    // Those that no put() has completed.
    virtual Strings missing(const Strings& names) = 0;
    // A file or a folder, with links followed. Executable bits and modification times are kept, both ways.
    virtual void put(const std::string& name, const fs::path& source) = 0;
    // Returns false if there is nothing of that name. `destination` does not exist yet, but its parent does.
    virtual bool get(const std::string& name, const fs::path& destination) = 0;
    // A small file that only its owner may read, and that appears whole.
    virtual void write(const std::string& name, std::string_view bytes) = 0;
    virtual std::string read(const std::string& name, std::uint64_t offset, std::size_t maxBytes) = 0;
    // The files at any depth; none if the folder is absent.
    virtual std::vector<FileStamp> list(const std::string& folder) = 0;
    virtual void remove(const std::string& name) = 0;
    // Undoes a put().
    virtual void discard(const std::string& name) { remove(name); }
    // What the nodes have made under that name, as folders inside `parent`, by node; -1 for all of them
    // together.
    virtual std::map<int, fs::path> getMade(const std::string& name, const fs::path& parent)
    {
        return get(name, parent / "all") ? std::map<int, fs::path>{{-1, parent / "all"}}
                                         : std::map<int, fs::path>();
    }
    // How often it is worth asking for news, at most.
    virtual double secondsBetweenLooks() const { return 0.002; }
    // Makes an output that has been fetched an artifact, which saves sending it back. It may do nothing.
    virtual void keep(const std::string& /*output*/, const std::string& /*artifact*/) {}
};

// One job of some nodes that are alike.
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
    std::string image; // the step's, if the back end runsImages()

    // Each node runs this with `sh -c`, once, with TRAINYARD_NODE set to its number, and TRAINYARD_DEPOT to
    // the folder in which it sees the depot. It exits with 0 whatever became of the step's processes. SIGTERM
    // stops them within `grace`.
    std::string script;
    // For a depot that the nodes have to copy: they need these first. See protocol/node_files.h for what
    // moves while the job runs.
    Strings needs;
    std::string folder;
    double bytes = 0; // of all that it needs

    Json handle;          // what submit() gave; null if that was lost
    bool started = false; // all of its nodes have been heard of
};

struct JobStatus {
    // Absent: never submitted, or forgotten. Ended: no node runs, and all that they wrote is in the depot.
    enum class Phase : std::uint8_t { Absent, Waiting, Running, Ended };

    Phase phase = Phase::Absent;
    // Why it waits, or why the system ended it: a phrase such as "waiting in Slurm: Resources".
    std::string reason;
    // The system took its nodes away, as by pre-emption. The step starts again without using up a retry.
    bool displaced = false;
    // HoldsPart: some of its nodes have a place, and the others find none. TooLarge: the cluster could not
    // take it even if it were idle.
    enum class Stuck : std::uint8_t { No, HoldsPart, TooLarge };
    Stuck stuck = Stuck::No;
};

// A host, or a system that schedules jobs on its nodes.
class Backend {
public:
    // One line of a test. It returns what it found, or throws what is wrong.
    struct Check {
        std::string name;
        std::function<std::string()> find;
    };

    virtual ~Backend() = default;

    // What messages call it.
    virtual std::string name() const = 0;
    virtual Depot& depot() = 0;
    // Starts nothing if that id has been submitted. It gives what finds the job again, if the id does not.
    // While the
    // system takes no more jobs, it throws ErrorCode::Conflict.
    virtual Json submit(const JobRequest& job) = 0;
    virtual JobStatus status(const JobRequest& job) = 0;
    // Ends the job, if need be, and drops what the system keeps of it. It comes last for every job, and
    // earlier for one that waits or ignores its stop file.
    virtual void remove(const JobRequest& job) = 0;

    // A test makes these in order, up to the first that fails, and then tries the depot.
    virtual std::vector<Check> checks() = 0;
    // Asked every few seconds while somebody watches. A host gives {reading}, as in protocol/readings.h. A
    // scheduler gives {summary}: a line such as "2 of 8 nodes idle".
    virtual Json overview() = 0;
    // A host has no scheduler, so the engine queues for its CPUs, memory and GPUs, and gives it one node.
    virtual bool isHost() const { return false; }
    // How often status() may be asked, at most.
    virtual double secondsBetweenLooks() const { return isHost() ? 0 : 1; }
    // Whether a node's record of its end is enough, because all that it wrote is in the depot by then.
    virtual bool nodesTellTheirEnd() const { return false; }
    // Whether it starts the node itself in a step's `image`. Otherwise the node starts a container.
    virtual bool runsImages() const { return false; }
};

using Backends = std::vector<std::shared_ptr<Backend>>;

} // namespace trainyard
