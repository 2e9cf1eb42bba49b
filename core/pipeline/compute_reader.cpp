#include "pipeline/compute_reader.h"

#include "base/units.h"
#include "contract/training_steps.h"
#include "pipeline/names.h"
#include "protocol/launchers.h"
#include "qt/tr.h"

#include <algorithm>
#include <array>

namespace trainyard {
namespace {

using enum PoolRole;

constexpr std::array kNamedPools = {std::pair("primary", Primary), std::pair("workers", Worker),
                                    std::pair("servers", Server), std::pair("evaluator", Evaluator)};

// A pool's amounts default to the step's, so these have no default of their own.
std::vector<Option> poolOptions()
{
    std::vector<Option> options{{"replicas", OptionKind::Integer, {}, 1, false, 0, 256}};
    for (Option option : computeOptions()) {
        option.fallback = nullptr;
        if (contains(Strings{"cpus", "gpus", "memory"}, option.name))
            options.push_back(std::move(option));
    }
    return options;
}

// Kubeflow passes a number of GPUs as text.
YamlNode withCountAsNumber(YamlNode compute, const StepType& type)
{
    for (auto& entry : compute.entries) {
        if (type.name == "kfp.component" && entry.key.text == "gpus")
            entry.value.quoted = false;
    }
    return compute;
}

class ComputeReader {
public:
    ComputeReader(StepFields& fields, const StepType& type)
        : m_fields(fields),
          m_type(type),
          m_written(withCountAsNumber(fields.body()["compute"], type)),
          m_values(fields.options(m_written, computeOptions(), "compute."))
    {
    }

    Compute read()
    {
        m_fields.expectMap(m_written, "compute");
        Strings known = optionNames(computeOptions());
        known.emplace_back("pools");
        m_fields.checkNames(m_written, known, "compute");
        m_compute.priority = m_values.at("priority");
        m_compute.strategy = m_values.at("strategy");
        m_compute.asynchronous = m_values.at("asynchronous");

        Pool workers{.replicas = m_values.at("workers")};
        readAmounts(m_values, m_written, "compute", workers);
        readGpuShare(workers);
        if (isCommand()) {
            if (m_type.name == "command" && (!has("pools") || !m_fields.body()["run"].isNull()))
                workers.run = m_fields.command(m_fields.body()["run"], "run");
            workers.env = m_fields.variables(m_fields.body()["env"], "env");
        }
        m_compute.pools = {workers};
        if (!m_type.distributed)
            checkSingleProcess(workers);
        else if (has("pools"))
            readPools(workers);
        else
            readRanks(workers);
        readPlace();
        m_compute.takesAllCpus =
            m_type.name == "train.auto" && !has("cpus") && workers.gpus == 0 && !m_compute.isRemote();
        m_compute.seesFreeGpus = (isCommand() || m_type.name == "kfp.component") && !has("gpus") &&
                                 m_compute.total(&Pool::gpus) == 0;
        return m_compute;
    }

private:
    bool isCommand() const { return m_type.runner == Runner::Command; }
    bool has(const std::string& key) const { return !m_written[key].isNull(); }

    void refuse(const std::string& key, const std::string& message)
    {
        m_fields.report(m_written[key], "compute." + key, message);
    }

    void readAmounts(const Json& values, const YamlNode& written, const std::string& field, Pool& pool)
    {
        pool.cpus = values.value("cpus", pool.cpus);
        pool.gpus = values.value("gpus", pool.gpus);
        if (values.contains("memory"))
            pool.memory = readBytes(values, written, field, "memory");
        // One drives the GPU, one loads data, and one is for autograd's and NCCL's threads.
        constexpr int kCpusForGpu = 3;
        if (pool.gpus > 0 && written["cpus"].isNull() && !has("cpus") && !has("gpu_memory")) {
            pool.cpus = kCpusForGpu * pool.gpus;
            m_compute.cpusFollowGpus = true;
        }
    }

    double readBytes(const Json& values, const YamlNode& written, const std::string& field,
                     const std::string& key)
    {
        const std::string text = values.at(key);
        const auto bytes = parseBytes(text);
        if (!bytes)
            m_fields.report(
                written[key], phrase("%1.%2", field, key),
                Tr::tr("`%1` must be a size such as 512MB or 4GiB, not '%2'.", key, shortened(text)));
        return bytes.value_or(0);
    }

    void readGpuShare(Pool& workers)
    {
        if (!m_values.contains("gpu_memory"))
            return;
        m_compute.gpuMemory = readBytes(m_values, m_written, "compute", "gpu_memory");
        if (!has("gpus") && !has("pools"))
            workers.gpus = 1;
    }

    void readPlace()
    {
        const int nodes = m_values.at("nodes");
        const int spread =
            m_compute.kind == GroupKind::Pools ? m_compute.processCount() : m_compute.pools.front().replicas;
        if (nodes > 1 && m_compute.kind == GroupKind::Launcher)
            refuse("nodes",
                   Tr::tr("Of the launchers, only torchrun can start its workers on several machines."));
        else if (nodes > spread)
            refuse("nodes",
                   Tr::tr("%1 nodes need at least %1 `workers`, which counts those of all nodes.", nodes));
        const std::string target(trimmed(plainText(m_values.at("target"))));
        if (const auto fault = identifierFault(target))
            refuse("target", *fault);
        // So that one `compute` can be given to all steps, and only `target` has to change.
        if (m_type.runner == Runner::Engine || lowered(target) == kLocalTarget)
            return;
        if (m_type.name.starts_with("kfp.") && m_type.name != "kfp.component")
            refuse("target", Tr::tr("%1 runs on the engine's machine only.", m_type.name));
        m_compute.target = target;
        m_compute.nodes = std::min(nodes, spread);
    }

    void checkSingleProcess(const Pool& workers)
    {
        if (workers.gpus > 0 && !m_type.usesGpu)
            refuse(has("gpus") ? "gpus" : "gpu_memory", Tr::tr("%1 computes on the CPU only.", m_type.name));
        else if (workers.gpus > 1 && m_type.runner == Runner::ModelWorker && m_type.name != "train.auto")
            refuse("gpus", Tr::tr("%1 uses one GPU.", m_type.name));
        const auto* group = workers.replicas > 1                 ? "workers"
                            : m_compute.strategy != "all-reduce" ? "strategy"
                            : has("pools")                       ? "pools"
                                                                 : nullptr;
        if (group)
            refuse(group, Tr::tr("%1 runs as one worker. Give it more `cpus` instead.", m_type.name));
    }

    void readRanks(const Pool& workers)
    {
        if (!isCommand() && workers.gpus > 1)
            refuse("gpus",
                   Tr::tr("%1 uses one GPU for each worker. Give it more `workers` instead.", m_type.name));
        if (m_compute.asynchronous && m_compute.strategy != "parameter-server")
            refuse("asynchronous", Tr::tr("Only `strategy: parameter-server` can be asynchronous."));
        if (has("servers") && !has("strategy"))
            refuse("servers", Tr::tr("`servers` needs `strategy: parameter-server` or `reduction-server`."));
        if (isRecipe(m_type.name) && m_compute.strategy != "all-reduce")
            refuse("strategy", Tr::tr("%1 always uses all-reduce.", m_type.name));
        if (isCommand() && m_compute.strategy == "reduction-server")
            refuse("strategy", Tr::tr("Only the built-in trainers can use a reduction server."));

        if (workers.replicas > 1 || m_compute.strategy != "all-reduce")
            m_compute.kind = GroupKind::Ranks;
        Strings words;
        std::ranges::transform(workers.run, std::back_inserter(words), templateSource);
        const auto launcher = findWorkerLauncher(words);
        // On several machines, each runs its own torchrun.
        if (launcher && !(launcher->isTorchrun() && m_values.at("nodes") > 1)) {
            readLauncher(*launcher, launcher->countIn(words));
        } else if (m_compute.strategy != "all-reduce") {
            const bool reduces = m_compute.strategy == "reduction-server";
            m_compute.pools.push_back({reduces ? Reducer : Server, m_values.at("servers"), workers.cpus, 0,
                                       workers.memory, workers.run, workers.env});
            // A scheduler only waits, so nothing is reserved for it.
            if (!reduces)
                m_compute.pools.push_back({Scheduler, 1, 0, 0, 0, workers.run, workers.env});
        }
    }

    void readLauncher(const WorkerLauncher& launcher, const std::optional<std::string>& ownCount)
    {
        m_compute.kind = GroupKind::Launcher;
        Pool& workers = m_compute.pools.front();
        const std::string wanted = toText(workers.replicas);
        if (m_compute.strategy == "parameter-server")
            refuse("strategy", Tr::tr("%1 has no parameter server.", launcher.name));
        if (!ownCount && (workers.replicas > 1 || launcher.name == "horovodrun"))
            workers.run.insert(workers.run.begin() + static_cast<std::ptrdiff_t>(launcher.options),
                               {parseTemplate(launcher.countFlags.front()), parseTemplate(wanted)});
        else if (workers.replicas > 1 && ownCount != wanted && parseInteger(ownCount.value_or("")))
            refuse("workers", Tr::tr("`workers` is %1, but %2 is told to start %3. Leave its %4 out.", wanted,
                                     launcher.name, ownCount.value_or(""), launcher.countFlags.front()));
    }

    void readPools(const Pool& base)
    {
        if (!isCommand()) {
            refuse("pools",
                   Tr::tr("Only a command has `pools`. %1 takes `workers`, `strategy` and `servers`.",
                          m_type.name));
            return;
        }
        for (const auto* key : {"workers", "strategy", "servers", "asynchronous"}) {
            if (has(key))
                refuse(key, Tr::tr("`pools` replaces `%1`: give one or the other.", key));
        }
        const auto problemsBefore = m_fields.problemCount();
        const YamlNode& written = m_written["pools"];
        m_fields.expectMap(written, "compute.pools");
        m_fields.checkNames(written, keysOf(kNamedPools), "compute.pools");
        std::vector<Pool> pools;
        for (const auto& [name, role] : kNamedPools) {
            if (const YamlEntry* entry = written.entry(name))
                pools.push_back(readPool(*entry, role, base));
        }
        std::erase_if(pools, [](const Pool& pool) { return pool.replicas == 0; });
        if (!pools.empty() && (pools.front().role == Primary || pools.front().role == Worker)) {
            m_compute.pools = std::move(pools);
            m_compute.kind = GroupKind::Pools;
        } else if (m_fields.problemCount() == problemsBefore) {
            refuse("pools", Tr::tr("`pools` needs a `primary` or `workers`, whose end is the step's end."));
        }
    }

    Pool readPool(const YamlEntry& entry, PoolRole role, Pool pool)
    {
        const std::string field = "compute.pools." + entry.key.text;
        // `workers: 3` is short for `workers: {replicas: 3}`.
        YamlNode written = entry.value;
        if (!written.isMap())
            written = {.kind = YamlNode::Kind::Map, .entries = {{{.text = "replicas"}, entry.value}}};
        Strings known = optionNames(poolOptions());
        known.insert(known.end(), {"run", "env"});
        m_fields.checkNames(written, known, field);

        const Json values = m_fields.options(written, poolOptions(), field + ".");
        pool.role = role;
        pool.replicas = values.at("replicas");
        readAmounts(values, written, field, pool);
        if (role == Primary && pool.replicas > 1)
            m_fields.report(entry.value, field,
                            Tr::tr("There is only one primary. Put the others in `workers`."));
        if (!written["run"].isNull())
            pool.run = m_fields.command(written["run"], field + ".run");
        else if (m_fields.body()["run"].isNull() && pool.replicas > 0)
            m_fields.report(entry.key, field,
                            Tr::tr("Neither the step nor its pool '%1' has a `run`.", entry.key.text));
        for (auto& [name, value] : m_fields.variables(written["env"], field + ".env"))
            pool.env[name] = std::move(value);
        return pool;
    }

    StepFields& m_fields;
    const StepType& m_type;
    const YamlNode m_written;
    Json m_values;
    Compute m_compute;
};

} // namespace

Compute readCompute(StepFields& fields, const StepType& type)
{
    return ComputeReader(fields, type).read();
}

} // namespace trainyard
