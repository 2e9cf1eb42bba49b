#include "workers/training/ranks.h"

#include "pipeline/importers/importers.h"

#include <cmath>
#include <csignal>
#include <cstring>

namespace trainyard {

WorkerJob jobFor(const Sandbox& box, const std::string& uses, const std::string& with,
                 const std::map<std::string, std::string>& inputs)
{
    WorkerJob job{.uses = uses};
    Json wires = Json::object();
    for (const auto& [port, name] : inputs) {
        job.inputs[port] = {box.path(name), {}, name};
        wires[port] = "rows.table";
    }
    const auto reading = readPipeline({phrase("steps: {rows: {uses: table.sql, with: {query: SELECT 1}}, "
                                              "step: {uses: %1, inputs: %2, with: {%3}}}",
                                              uses, jsonText(wires), with),
                                       box.path("pipeline.yaml")});
    if (!reading.problems.empty())
        qFatal("%s", reading.problems.front().message.c_str());
    job.with = reading.pipeline.steps.back().with;
    for (const auto& [option, source] : reading.pipeline.steps.back().files)
        job.files[option] = {source.path, {}, source.path.filename()};
    return job;
}

void writeExamples(const Sandbox& box, const std::map<std::string, int>& rowsByName)
{
    box.python(R"(
import json, sys, numpy as np, pyarrow as pa, pyarrow.parquet as pq
for seed, (name, rows) in enumerate(json.loads(sys.argv[1]).items()):
    random = np.random.default_rng(seed)
    x, y, code = random.normal(size=rows), random.normal(size=rows), random.choice(['a', 'b', 'c'], rows)
    kind = np.where(x > 1, 'rare', np.where(y + random.normal(size=rows) / 4 > 0, 'high', 'low'))
    columns = {'x': x, 'y': y, 'code': code, 'kind': kind, 'price': 50 + 3 * x - y + (code == 'a')}
    pq.write_table(pa.table(columns), name + '.parquet')
print(0))",
               {jsonText(rowsByName)});
}

Json withPyTorch(const Sandbox& box, const std::string& function, const Strings& arguments)
{
    static const fs::path prefix =
        trimmed(box.execute(sourceFolder() / "packaging/setup.sh", {"conda", "pytorch"}).out);
    Strings all{"-B", sourceFolder() / "tests/workers/training/torch_reference.py", function};
    all.insert(all.end(), arguments.begin(), arguments.end());
    return box.execute(prefix / "bin/python", all).json();
}

Ranks::Ranks(const Sandbox& box, WorkerJob job, const Cluster& cluster)
    : m_folder(box.path("attempt " + randomHex(8)))
{
    fs::create_directories(job.uses.starts_with("train.") || job.uses == "model.evaluate" ? output()
                                                                                          : m_folder);
    for (const auto* port : {"model", "evaluation", "table", "predictions", "json"})
        job.outputs[port] = output();
    writeFile(m_folder / "job.json", jsonText(job.toJson()));

    const int size = cluster.workers + cluster.servers + (cluster.strategy == "parameter-server" ? 1 : 0);
    for (int rank = 0; rank < size; ++rank) {
        Environment variables = cluster.variables;
        variables.insert({{"RANK", toText(rank)},
                          {"LOCAL_RANK", toText(rank)},
                          {"WORLD_SIZE", toText(size)},
                          {"TRAINYARD_WORKERS", toText(cluster.workers)},
                          {"TRAINYARD_SERVERS", toText(cluster.servers)},
                          {"TRAINYARD_STRATEGY", cluster.strategy},
                          {"TRAINYARD_METRICS", m_folder / phrase("%1.metrics", rank)},
                          {"OMP_NUM_THREADS", "1"}});
        QStringList environment;
        for (const auto& [name, value] : variables)
            environment << phrase("%1=%2", name, value).c_str();
        auto& process = *m_processes.emplace_back(std::make_unique<QProcess>());
        process.setEnvironment(environment);
        process.setWorkingDirectory(m_folder.c_str());
        process.setStandardErrorFile((m_folder / phrase("%1.log", rank)).c_str());
        const std::string limit = cluster.limits.empty() ? "" : phrase("ulimit %1 && ", cluster.limits);
        process.start("/bin/sh", {"-c", (limit + "exec \"$0\" job.json").c_str(),
                                  siblingProgram("trainyard-model").c_str()});
    }
}

int Ranks::exitCode(int rank)
{
    QProcess& process = *m_processes.at(static_cast<std::size_t>(rank));
    if (process.state() != QProcess::NotRunning && !process.waitForFinished(200'000)) {
        sendAll(SIGKILL);
        qFatal("Rank %d did not end: %s", rank, log(rank).c_str());
    }
    return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : -1;
}

std::string Ranks::failure()
{
    std::string logs;
    for (int rank = 0; rank < std::ssize(m_processes); ++rank) {
        if (const int code = exitCode(rank); code != 0)
            logs += phrase("Rank %1 ended with %2: %3\n", rank, code, log(rank));
    }
    return logs;
}

void Ranks::requireSuccess()
{
    if (const std::string logs = failure(); !logs.empty())
        qFatal("%s", logs.c_str());
}

void Ranks::send(int signal, int rank) const
{
    if (const auto pid = static_cast<int>(m_processes.at(static_cast<std::size_t>(rank))->processId());
        pid > 0)
        ::kill(pid, signal);
}

void Ranks::sendAll(int signal) const
{
    for (int rank = 0; rank < std::ssize(m_processes); ++rank)
        send(signal, rank);
}

std::string Ranks::log(int rank) const
{
    return readRange(m_folder / phrase("%1.log", rank), 0, std::string::npos);
}

std::map<std::int64_t, double> Ranks::series(const std::string& name, int rank) const
{
    std::map<std::int64_t, double> points;
    for (const auto& line :
         split(readRange(m_folder / phrase("%1.metrics", rank), 0, std::string::npos), '\n')) {
        if (line.find(jsonText(name)) == std::string::npos || !line.ends_with('}'))
            continue;
        const Json fields = Json::parse(line);
        points[fields.value("step", 0)] = decodeNumber(fields.at(name));
    }
    return points;
}

std::string Ranks::weightsFile()
{
    requireSuccess();
    return readFile(output() / kModelWeightsFile);
}

Json Ranks::result()
{
    requireSuccess();
    return Json::parse(readFile(fs::is_directory(output()) ? output() / kEvaluationFile : output()));
}

double largestDifference(const std::string& weights, const std::string& others)
{
    std::uint64_t start = 0;
    std::memcpy(&start, weights.data(), sizeof start);
    start += sizeof start;
    if (weights.size() != others.size() || weights.compare(0, start, others, 0, start) != 0)
        return INFINITY;
    double largest = 0;
    for (std::size_t place = start; place < weights.size(); place += sizeof(float)) {
        float one = 0;
        float other = 0;
        std::memcpy(&one, &weights[place], sizeof one);
        std::memcpy(&other, &others[place], sizeof other);
        largest = std::isnan(one - other) ? INFINITY : std::max<double>(largest, std::abs(one - other));
    }
    return largest;
}

} // namespace trainyard
