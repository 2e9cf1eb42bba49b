#pragma once

#include "base/json.h"

#include <array>
#include <functional>
#include <mutex>

// A CUDA device for tests, on the CPU. A kernel computes at once, but counts as unfinished until the host has
// waited for it, and any access that only luck would have put in order ends the process.
//
// $SIMULATED_GPU is JSON: {memory, capability, fault: {kind, rank, at}}.
namespace trainyard::simulated {

constexpr std::size_t kStreams = 8;
// For each stream, the last of its kernels that is known to be done.
using Progress = std::array<std::uint64_t, kStreams>;

// A graph's memory, which stays reserved for as long as the graph lives.
struct GraphPool {
    double live = 0;
    double reserved = 0;
};

struct Allocation {
    struct Use {
        std::size_t begin = 0;
        std::size_t end = 0;
        int stream = 0;
        bool writes = false;

        auto operator<=>(const Use&) const = default;
    };

    std::size_t size = 0;
    std::shared_ptr<char> bytes;
    int stream = 0; // that it was allocated on
    std::shared_ptr<GraphPool> pool;
    bool freed = false;
    std::map<Use, std::uint64_t> uses; // the last kernel of each kind
};

struct Region {
    std::shared_ptr<Allocation> memory;
    std::size_t begin = 0;
    std::size_t end = 0;
    bool writes = false;
};

struct Kernel {
    std::string name;
    std::vector<Region> regions;
    std::function<void()> run; // again, in a replay
};

class Machine {
public:
    static Machine& get();
    static thread_local int currentStream;
    [[noreturn]] static void fail(const std::string& fault);

    // For all that follows.
    std::recursive_mutex mutex;
    const Json settings;
    std::map<std::string, std::int64_t> counts;

    double capacity() const { return settings.value("memory", 16e9); }
    double freeMemory() const;
    void limitMemory(double bytes) { m_limit = bytes; }
    std::shared_ptr<Allocation> allocate(std::size_t size);
    void release(Allocation& memory);

    int newStream() { return 1 + m_newStreams++ % (static_cast<int>(kStreams) - 1); }
    // Before a kernel computes, and after.
    void prepare(const std::vector<Region>& regions);
    void queue(const Kernel& kernel);
    // Comes when the host has waited for what the current stream has now.
    void whenDone(std::function<void()> action);
    // What the current stream has now never ends.
    void stall();

    Progress progressOf(int stream) const { return m_streams.at(stream); }
    void makeWait(int stream, const Progress& point);
    bool isDone(const Progress& point) const;
    void waitOnHost(const Progress& point);
    void waitForAll();

    bool isRecording() const { return m_recording != nullptr; }
    std::function<void()> record(const std::function<void()>& work);

private:
    struct Recording {
        int stream = 0;
        std::shared_ptr<GraphPool> pool = std::make_shared<GraphPool>();
        std::vector<Kernel> kernels;
        std::map<std::shared_ptr<Allocation>, std::string> before;
    };
    struct Deferred {
        Progress point;
        std::function<void()> action;
    };

    Machine();
    void check(const Kernel& kernel);

    double m_limit = capacity();
    double m_used = 0;
    std::vector<std::weak_ptr<Recording>> m_graphs;
    std::shared_ptr<Recording> m_recording;
    int m_newStreams = 0;
    std::array<Progress, kStreams> m_streams{};
    Progress m_host{};
    std::vector<Deferred> m_deferred;
};

} // namespace trainyard::simulated
