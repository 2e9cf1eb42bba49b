#pragma once

#include "protocol/worker_job.h"
#include "support/sandbox.h"

#include <QProcess>

namespace trainyard {

// A job as the engine would write it, from the YAML under `with`. Inputs are Parquet files in the sandbox.
WorkerJob jobFor(const Sandbox& box, const std::string& uses, const std::string& with,
                 const std::map<std::string, std::string>& inputs);
// NAME.parquet, whose `kind` and `price` follow from `x`, `y` and `code`.
void writeExamples(const Sandbox& box, const std::map<std::string, int>& rowsByName);
// Runs a function of torch_reference.py.
Json withPyTorch(const Sandbox& box, const std::string& function, const Strings& arguments);

struct Cluster {
    int workers = 1;
    std::string strategy = "all-reduce";
    int servers = 0;
    Environment variables;
    std::string limits; // arguments of ulimit
};

// The processes of one attempt of trainyard-model, started without an engine.
class Ranks {
public:
    Ranks(const Sandbox& box, WorkerJob job, const Cluster& cluster = {});

    // Waits for all. Empty if all succeeded, and otherwise their logs.
    std::string failure();
    // Waits for it. -1 after a signal.
    int exitCode(int rank);
    void send(int signal, int rank) const;
    void sendAll(int signal) const;

    fs::path folder() const { return m_folder; }
    fs::path output() const { return m_folder / "output"; }
    std::string log(int rank = 0) const;
    // {step: value}, so far.
    std::map<std::int64_t, double> series(const std::string& name, int rank = 0) const;
    // These two wait, and end the test program if a process failed.
    std::string weightsFile();
    Json result();

private:
    void requireSuccess();

    fs::path m_folder;
    std::vector<std::unique_ptr<QProcess>> m_processes;
};

// Between two files of 32-bit weights with the same names and shapes.
double largestDifference(const std::string& weights, const std::string& others);

} // namespace trainyard
