#include "scheduler/group_environment.h"

#include "protocol/gpu_selection.h"
#include "protocol/node_files.h"
#include "scheduler/capacity.h"

#include <algorithm>

namespace trainyard {
namespace {

using enum PoolRole;

// On a target, only the nodes know these.
std::string addressOfNode(const AttemptContext& context, int node)
{
    return context.step->compute.isRemote() ? NodePlaceholders{jobIdOf(context)}.address(node) : "127.0.0.1";
}

std::string portOfNode(const AttemptContext& context, int node, int number)
{
    if (context.step->compute.isRemote())
        return NodePlaceholders{jobIdOf(context)}.port(node, number);
    return number == 0 ? toText(context.record.rendezvousPort)
                       : plainText(context.record.placement.at("ports").at(number));
}

// A role's place among Vertex AI's worker pools, and its names in TensorFlow and ps-lite.
struct PoolNames {
    int position;
    const char* tensorFlow;
    const char* psLite;
};

PoolNames namesOf(PoolRole role)
{
    switch (role) {
    case Primary:
    case Scheduler:
        return {0, "chief", "scheduler"};
    case Worker:
        return {1, "worker", "worker"};
    case Evaluator:
        return {3, "evaluator", nullptr};
    default:
        return {2, "ps", "server"};
    }
}

bool isCluster(const Step& step)
{
    return step.type->runner == Runner::Command &&
           (step.compute.kind == GroupKind::Pools || step.compute.pools.size() > 1);
}

// Pools that were sized for several machines have to share this one.
int threadsOf(const AttemptContext& context, const Pool& pool)
{
    const Compute& compute = context.step->compute;
    const int share = pool.cpus * availableCpus() / compute.total(&Pool::cpus);
    return std::max(1, compute.kind == GroupKind::Pools && !compute.isRemote() ? std::min(pool.cpus, share)
                                                                               : pool.cpus);
}

void addRanks(const Compute& compute, int rank, Environment& variables)
{
    // On Vertex AI, each replica is a machine of its own.
    const bool apart = compute.kind == GroupKind::Pools;
    const int size = compute.processCount() - compute.replicasOf(Evaluator);
    variables["RANK"] = toText(rank);
    variables["WORLD_SIZE"] = toText(size);
    const auto processSlots = compute.processSlots();
    const int node = processSlots.at(rank).node;
    const auto onNode = [&](int end) {
        return std::ranges::count(processSlots.begin(), processSlots.begin() + end, node, &ProcessSlot::node);
    };
    variables["LOCAL_RANK"] = toText(apart ? 0 : onNode(rank));
    variables["LOCAL_WORLD_SIZE"] = toText(apart ? 1 : onNode(size));
    variables["GROUP_RANK"] = toText(apart ? rank : node);
    variables["GROUP_WORLD_SIZE"] = toText(apart ? size : compute.nodes);
}

void addRendezvous(const AttemptContext& context, const ProcessSlot& slot, Environment& variables)
{
    const int nodes = context.step->compute.nodes;
    variables["MASTER_ADDR"] = addressOfNode(context, 0);
    variables["MASTER_PORT"] = portOfNode(context, 0, 0);
    if (nodes == 1) {
        // Otherwise Gloo listens on the address of the host's name, which the network can reach.
        variables.emplace("GLOO_SOCKET_IFNAME", "lo");
        return;
    }
    variables["TRAINYARD_NODES"] = toText(nodes);
    variables["TRAINYARD_ADDRESS"] = addressOfNode(context, slot.node);
    variables["NODE_RANK"] = toText(slot.node);
    variables["GLOO_SOCKET_IFNAME"] = NodePlaceholders{jobIdOf(context)}.networkInterface();
    // Without the sign, eth1 would also mean eth10.
    variables["NCCL_SOCKET_IFNAME"] = "=" + variables["GLOO_SOCKET_IFNAME"];
}

void addTorchrun(const AttemptContext& context, Environment& variables)
{
    variables["ROLE_NAME"] = "default";
    variables["ROLE_RANK"] = variables["RANK"];
    variables["ROLE_WORLD_SIZE"] = variables["WORLD_SIZE"];
    variables["TORCHELASTIC_RESTART_COUNT"] = toText(context.record.number - 1);
    variables["TORCHELASTIC_MAX_RESTARTS"] = toText(context.step->retries);
    variables["TORCHELASTIC_RUN_ID"] = phrase("%1-%2", context.run, context.step->id);
    // There is no agent's store, so rank 0 opens its own.
    variables["TORCHELASTIC_USE_AGENT_STORE"] = "False";
    variables.emplace("TORCH_NCCL_ASYNC_ERROR_HANDLING", "1");
    // A torchrun inside the command reads these. Only the first worker of each machine runs it.
    for (const auto& [option, source] : {std::pair("PET_NPROC_PER_NODE", "LOCAL_WORLD_SIZE"),
                                         {"PET_NNODES", "GROUP_WORLD_SIZE"},
                                         {"PET_NODE_RANK", "GROUP_RANK"},
                                         {"PET_MASTER_ADDR", "MASTER_ADDR"},
                                         {"PET_MASTER_PORT", "MASTER_PORT"}}) {
        if (context.step->compute.kind == GroupKind::Ranks)
            variables[option] = variables[source];
    }
}

void addClusterSpecs(const AttemptContext& context, const ProcessSlot& own, Environment& variables)
{
    const auto processSlots = context.step->compute.processSlots();
    Json vertex = {{"environment", "cloud"}};
    Json tensorFlow = vertex;
    for (std::size_t rank = 0; rank < processSlots.size(); ++rank) {
        const Pool& pool = *processSlots[rank].pool;
        const PoolNames names = namesOf(pool.role);
        const std::string address =
            phrase("%1:%2", addressOfNode(context, processSlots[rank].node),
                   portOfNode(context, processSlots[rank].node, 2 + static_cast<int>(rank)));
        vertex["cluster"][phrase("workerpool%1", names.position)].push_back(address);
        if (pool.role != Evaluator)
            tensorFlow["cluster"][names.tensorFlow].push_back(address);
        vertex["job"]["worker_pool_specs"][names.position] = {{"replica_count", pool.replicas}};
    }
    for (auto& spec : vertex["job"]["worker_pool_specs"])
        spec = spec.is_null() ? Json::object() : spec;
    tensorFlow["job"] = vertex["job"];
    const PoolNames names = namesOf(own.pool->role);
    vertex["task"] = {{"type", phrase("workerpool%1", names.position)}, {"index", own.index}};
    tensorFlow["task"] = {{"type", names.tensorFlow}, {"index", own.index}};
    variables["CLUSTER_SPEC"] = jsonText(vertex);
    if (processSlots.size() > 1)
        variables["TF_CONFIG"] = jsonText(tensorFlow);
}

void addPsLite(const AttemptContext& context, const ProcessSlot& slot, Environment& variables)
{
    const Compute& compute = context.step->compute;
    const char* role = namesOf(slot.pool->role).psLite;
    if (!role || compute.replicasOf(Server) == 0 ||
        compute.replicasOf(Primary) + compute.replicasOf(Scheduler) == 0)
        return;
    variables["DMLC_ROLE"] = role;
    variables["DMLC_NUM_WORKER"] = toText(compute.replicasOf(Worker));
    variables["DMLC_NUM_SERVER"] = toText(compute.replicasOf(Server));
    variables["DMLC_NODE_HOST"] = addressOfNode(context, slot.node);
    variables["DMLC_PS_ROOT_URI"] = addressOfNode(context, 0);
    variables["DMLC_PS_ROOT_PORT"] = portOfNode(context, 0, 1);
}

} // namespace

int portsNeeded(const Step& step)
{
    if (isCluster(step))
        return 2 + step.compute.processCount();
    const bool usesTorchrun = step.type->runner == Runner::Command && step.compute.kind == GroupKind::Ranks;
    return usesTorchrun || step.compute.nodes > 1 ? 1 : 0;
}

void addGroupVariables(const AttemptContext& context, int rank, Environment& variables)
{
    const Step& step = *context.step;
    const Compute& compute = step.compute;
    const ProcessSlot slot = compute.processSlots().at(rank);
    const bool builtIn = step.type->runner != Runner::Command;
    if (builtIn || compute.pools.size() > 1 || slot.pool->replicas > 1)
        variables["OMP_NUM_THREADS"] = toText(threadsOf(context, *slot.pool));
    variables["TRAINYARD_ROLE"] = roleName(slot.pool->role);
    variables["TRAINYARD_STRATEGY"] = compute.strategy;
    variables["TRAINYARD_ASYNCHRONOUS"] = compute.asynchronous ? "1" : "0";
    variables["TRAINYARD_WORKERS"] = toText(compute.replicasOf(Worker));
    variables["TRAINYARD_SERVERS"] = toText(compute.replicasOf(Server) + compute.replicasOf(Reducer));

    // An evaluator watches from outside: the others must not wait for it to join them.
    if (builtIn || (portsNeeded(step) > 0 && slot.pool->role != Evaluator)) {
        addRanks(compute, rank, variables);
        if (portsNeeded(step) > 0)
            addRendezvous(context, slot, variables);
        if (!builtIn)
            addTorchrun(context, variables);
    }
    if (isCluster(step)) {
        addClusterSpecs(context, slot, variables);
        addPsLite(context, slot, variables);
    }
}

void addGpuVariables(const AttemptContext& context, int rank, Environment& variables)
{
    const ProcessSlot slot = context.step->compute.processSlots().at(rank);
    const Compute& compute = context.step->compute;
    Strings all = context.record.gpus();
    for (int gpu = 0; compute.isRemote() && gpu < compute.perNode(&Pool::gpus); ++gpu)
        all.push_back(NodePlaceholders{jobIdOf(context)}.gpu(gpu));
    const auto at = [&](std::ptrdiff_t place) { return all.begin() + std::min(place, std::ssize(all)); };
    const Strings own(at(slot.firstGpu), at(slot.firstGpu + slot.gpus));
    variables["TRAINYARD_GPUS"] = toText(own.size());
    variables["TRAINYARD_GPU_UUIDS"] = join(own, ",");
    const Json& placement = context.record.placement;
    if (!compute.seesFreeGpus)
        variables["CUDA_VISIBLE_DEVICES"] = join(compute.kind == GroupKind::Pools ? own : all, ",");
    else if (const Json& visible =
                 member(placement.contains("nodes") ? placement.at("nodes").at(slot.node) : placement,
                        "visible_gpus");
             !visible.is_null())
        variables["CUDA_VISIBLE_DEVICES"] = join(visible.get<Strings>(), ",");
    variables.erase("TRAINYARD_GPU_MEMORY");
    if (compute.gpuMemory > 0 && !own.empty())
        variables.merge(gpuShareVariables(compute.gpuMemory));
}

} // namespace trainyard
