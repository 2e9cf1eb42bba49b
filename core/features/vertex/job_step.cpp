#include "features/vertex/job_step.h"

#include "base/units.h"
#include "containers/container_runtime.h"
#include "features/vertex/host_programs.h"
#include "features/vertex/machines.h"
#include "features/vertex/objects.h"
#include "pipeline/importers/kfp/bindings.h"

namespace trainyard::vertex {
namespace {

struct JobPool {
    std::string role;
    int replicas = 1;
    Machine machine;
    Program program;
    Json variables;
};

Json variablesOf(const Json& pool)
{
    Json variables = Json::object();
    for (const auto& variable :
         at(pool, pool.contains("containerSpec") ? "containerSpec.env" : "pythonPackageSpec.env")) {
        std::string value = textAt(variable, "value");
        for (const auto& [name, earlier] : variables.items())
            value = replaced(value, phrase("$(%1)", name), plainText(earlier));
        const std::string name = textAt(variable, "name");
        variables[name == "PYTHONPATH" ? "TRAINYARD_VERTEX_PYTHONPATH" : name] = value;
    }
    return variables;
}

std::vector<JobPool> poolsOf(Call& call, const Json& specs)
{
    const Strings roles = {"primary", "workers", "servers", "evaluator"};
    if (specs.empty() || specs.size() > roles.size())
        throw badInput("A job has one to four worker pools: the primary, workers, servers and evaluators.");
    std::vector<JobPool> pools;
    for (std::size_t place = 0; place < specs.size(); ++place) {
        const Json& spec = specs.at(place);
        const auto replicas = spec.empty() ? 0 : countAt(spec, "replicaCount", 1);
        if ((place == 0 && replicas != 1) || replicas < 0 || replicas > 256)
            throw badInput("The first worker pool has exactly one replica, and each other one up to 256.");
        if (!member(spec, "nfsMounts").empty())
            throw Unsupported(
                "nfs_mounts are not mounted. Put the files in a bucket, or use a path of this machine.");
        if (textAt(spec, "containerSpec.imageUri").find("/reductionserver") != std::string::npos)
            call.notes.emplace_back(
                "The Reduction Server pool is left out: the workers all-reduce among themselves.");
        else if (replicas > 0)
            pools.push_back({roles[place], static_cast<int>(replicas),
                             machineFor(call.resources, member(spec, "machineSpec")), programOf(spec),
                             variablesOf(spec)});
    }
    return pools;
}

Machine totalOf(const std::vector<JobPool>& pools)
{
    Machine total{.cpus = 0};
    for (const auto& pool : pools) {
        total.cpus += pool.machine.cpus * pool.replicas;
        total.memory += pool.machine.memory * pool.replicas;
        total.gpus += pool.machine.gpus * pool.replicas;
        if (!pool.machine.target.empty() && !total.target.empty() && pool.machine.target != total.target)
            throw badInput(phrase("The job's machine types lead to two targets, %1 and %2.", total.target,
                                  pool.machine.target));
        total.target = total.target.empty() ? pool.machine.target : total.target;
    }
    return total;
}

void scaleDown(Call& call, std::vector<JobPool>& pools, const Machine& asked)
{
    const Machine here = thisMachine(call);
    const auto share = [](double has, double wants) { return wants > has ? has / wants : 1; };
    for (auto& pool : pools) {
        Machine& machine = pool.machine;
        machine.cpus = std::max(1, static_cast<int>(machine.cpus * share(here.cpus, asked.cpus)));
        machine.memory *= share(here.memory, asked.memory);
        machine.gpus = static_cast<int>(machine.gpus * share(here.gpus, asked.gpus));
    }
    const auto amounts = [](const Machine& machine) {
        return phrase("%1 CPUs, %2 of memory and %3 GPUs", machine.cpus, bytesText(machine.memory),
                      machine.gpus);
    };
    if (asked.cpus > here.cpus || asked.memory > here.memory || asked.gpus > here.gpus)
        call.notes.push_back(phrase("The job asks for %1, and is scaled down to fit this machine's %2.",
                                    amounts(asked), amounts(here)));
}

Json poolFields(const JobPool& pool, const Strings& command)
{
    Json fields = {{"replicas", pool.replicas},
                   {"cpus", pool.machine.cpus},
                   {"run", kfp::literal(command)},
                   {"env", kfp::literal(pool.variables)}};
    if (const auto kilobytes = static_cast<std::int64_t>(pool.machine.memory / 1000); kilobytes > 0)
        fields["memory"] = phrase("%1kB", kilobytes);
    if (pool.machine.gpus > 0)
        fields["gpus"] = pool.machine.gpus;
    return fields;
}

Json dimensionOf(const Json& parameter)
{
    const std::string scale =
        enumAt(parameter, "scaleType", {"", "UNIT_LINEAR_SCALE", "UNIT_LOG_SCALE", "UNIT_REVERSE_LOG_SCALE"});
    if (!member(parameter, "conditionalParameterSpecs").empty() || scale == "UNIT_REVERSE_LOG_SCALE")
        throw Unsupported(phrase("Give '%1' a linear or a log scale, and no conditional parameters.",
                                 textAt(parameter, "parameterId")));
    if (parameter.contains("categoricalValueSpec"))
        return {{"type", "categorical"},
                {"values", kfp::literal(at(parameter, "categoricalValueSpec.values"))}};
    Json dimension = {{"scale", scale == "UNIT_LOG_SCALE" ? "log" : "linear"}};
    if (parameter.contains("integerValueSpec")) {
        dimension.update({{"type", "integer"},
                          {"min", countAt(parameter, "integerValueSpec.minValue")},
                          {"max", countAt(parameter, "integerValueSpec.maxValue")}});
    } else if (const Json& range = member(parameter, "doubleValueSpec"); range.is_object()) {
        dimension.update({{"type", "double"},
                          {"min", range.value("minValue", 0.0)},
                          {"max", range.value("maxValue", 0.0)}});
    } else {
        dimension["type"] = "discrete";
        // A script reads 32, which came as 32.0, with int().
        for (const double value : at(parameter, "discreteValueSpec.values"))
            dimension["values"].push_back(Json::parse(numberText(value)));
    }
    return dimension;
}

} // namespace

NewRun runForJob(Call& call, const Json& job, const Json& spec)
{
    NewRun run{
        .settings = settingsFor(call), .name = textAt(job, "displayName"), .labels = member(job, "labels")};
    run.settings.root = textAt(spec, "baseOutputDirectory.outputUriPrefix");
    if (!run.settings.root.empty()) {
        // The SDK passes a staging bucket on as it was written, also without the scheme.
        const Address root = Address::of(run.settings.root.find(":/") == std::string::npos &&
                                                 !run.settings.root.starts_with('/')
                                             ? "gs://" + run.settings.root
                                             : run.settings.root);
        run.settings.root = phrase("gs://%1/%2", root.bucket, root.name);
    }
    std::vector<JobPool> pools = poolsOf(call, member(spec, "workerPoolSpecs"));
    const Machine asked = totalOf(pools);
    Json step = {{"uses", "command"}, {"cache", false}};
    if (asked.target.empty())
        scaleDown(call, pools, asked);
    else
        step["compute"]["target"] = kfp::literal(asked.target);
    // Otherwise replicas that are too many for the GPUs share those that are free.
    if (asked.gpus == 0)
        step["compute"]["gpus"] = 0;

    const bool inImage = !run.settings.noContainers &&
                         (!asked.target.empty() || kfp::ContainerRuntime::find(environmentOf(call)));
    HostPrograms host(call, !asked.target.empty());
    for (auto& pool : pools) {
        if (inImage && pool.program.image != pools.front().program.image)
            throw Unsupported("Give all of a job's worker pools the same image.");
        pool.variables.emplace("CLOUD_ML_JOB_ID", run.id);
        for (const auto& [field, variable] :
             {std::pair("experiment", "AIP_EXPERIMENT_NAME"), {"experimentRun", "AIP_EXPERIMENT_RUN_NAME"}}) {
            if (!textAt(spec, field).empty())
                pool.variables[variable] = spec.at(field);
        }
        step["compute"]["pools"][pool.role] =
            poolFields(pool, inImage ? commandInImage(pool.program) : host.commandFor(pool.program));
    }
    if (inImage)
        step["image"] = kfp::literal(pools.front().program.image);
    else
        host.complete(step);
    if (const double seconds = parseDuration(textAt(spec, "scheduling.timeout")).value_or(0); seconds > 0)
        step["timeout"] = seconds;
    if (at(spec, "scheduling.restartJobOnWorkerRestart") == true &&
        at(spec, "scheduling.disableRetries") != true)
        step["retries"] = 3;
    run.pipeline = {
        {"version", 1}, {"name", run.name.empty() ? "custom-job" : run.name}, {"steps", {{kJobStep, step}}}};
    return run;
}

Json tuningFor(const Json& job)
{
    const Json& study = member(job, "studySpec");
    if (member(study, "metrics").size() != 1)
        throw Unsupported("Give a tuning job exactly one metric.");
    const Json& metric = study.at("metrics").front();
    const std::string algorithm = enumAt(study, "algorithm", {"", "", "GRID_SEARCH", "RANDOM_SEARCH"});
    const bool takesBest = enumAt(study, "measurementSelectionType",
                                  {"", "LAST_MEASUREMENT", "BEST_MEASUREMENT"}) == "BEST_MEASUREMENT";
    Json tune = {{"metric", kfp::literal(metric.at("metricId"))},
                 {"goal", enumAt(metric, "goal", {"", "MAXIMIZE", "MINIMIZE"}) == "MINIMIZE" ? "minimise"
                                                                                             : "maximise"},
                 {"measurement", takesBest ? "best" : "last"},
                 {"search", algorithm == "GRID_SEARCH"     ? "grid"
                            : algorithm == "RANDOM_SEARCH" ? "random"
                                                           : "tpe"},
                 {"trials", countAt(job, "maxTrialCount")},
                 {"parallel", countAt(job, "parallelTrialCount", 1)}};
    if (const auto failures = countAt(job, "maxFailedTrialCount"); failures > 0)
        tune["max_failed"] = failures - 1;
    for (const auto& parameter : member(study, "parameters"))
        tune["space"][textAt(parameter, "parameterId")] = dimensionOf(parameter);
    return tune;
}

} // namespace trainyard::vertex
