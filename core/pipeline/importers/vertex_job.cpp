#include "pipeline/importers/vertex_job.h"

#include "pipeline/option_values.h"
#include "pipeline/yaml_writer.h"
#include "qt/tr.h"

#include <algorithm>
#include <array>

namespace trainyard {
namespace {

constexpr std::array kPoolNames = {"primary", "workers", "servers", "evaluator"};
constexpr auto kJobRetries = "3";

// Google's tools take camelCase and snake_case alike.
std::string spelling(const std::string& key)
{
    return lowered(replaced(key, "_", ""));
}

const YamlNode& field(const YamlNode& map, const std::string& name)
{
    const auto entry = std::ranges::find(
        map.entries, spelling(name), [](const YamlEntry& candidate) { return spelling(candidate.key.text); });
    return entry == map.entries.end() ? map[name] : entry->value;
}

const YamlNode& jobSpecOf(const YamlNode& root)
{
    return field(root, "jobSpec").isMap() ? field(root, "jobSpec") : root;
}

YamlNode placed(YamlNode node, const YamlNode& place)
{
    node.line = place.line;
    node.column = place.column;
    return node;
}

// A job file has no placeholders.
YamlNode literalNode(const std::string& text, const YamlNode& place)
{
    return placed(yamlText(replaced(text, "${{", "$${{")), place);
}

class Translator {
public:
    Translator(Problems& problems, Strings& notes) : m_problems(problems), m_notes(notes) {}

    YamlNode translate(const YamlNode& root)
    {
        const YamlNode& spec = jobSpecOf(root);
        checkFields(spec, "jobSpec",
                    {"workerPoolSpecs", "scheduling", "baseOutputDirectory", "displayName", "labels",
                     "serviceAccount", "network", "reservedIpRanges", "pscInterfaceConfig", "tensorboard",
                     "enableWebAccess", "enableDashboardAccess", "experiment", "experimentRun", "models",
                     "persistentResourceId", "protectedArtifactLocationId"});
        if (!field(spec, "baseOutputDirectory").isNull())
            note(Tr::tr(
                "baseOutputDirectory is not used: what goes into AIP_MODEL_DIR is the output `model`."));

        const YamlNode& specs = field(spec, "workerPoolSpecs");
        YamlEntries step{{"uses", yamlText("command")},
                         {"outputs", yamlMap({{"model", yamlText("model")}})},
                         {"compute", yamlMap({{"pools", placed(pools(specs), specs)}})}};
        step.emplace_back("code", yamlList(m_code));
        addScheduling(field(spec, "scheduling"), step);
        YamlNode steps = yamlMap({{"job", yamlMap(step)}});
        steps.entries[0].key = placed(steps.entries[0].key, specs);
        return yamlMap({{"name", yamlText(field(root, "displayName").text)}, {"steps", steps}});
    }

private:
    void report(const YamlNode& place, const std::string& message)
    {
        m_problems.push_back({std::max(place.line, 1), std::max(place.column, 1), {}, {}, message});
    }

    void note(const std::string& text)
    {
        if (!contains(m_notes, text))
            m_notes.push_back(text);
    }

    void checkFields(const YamlNode& map, const std::string& name, const Strings& known)
    {
        if (!map.isMap() && !map.isNull())
            report(map, Tr::tr("`%1` must be a map of names to values, not %2.", name, describe(map)));
        for (const auto& entry : map.entries) {
            const std::string& key = entry.key.text;
            if (std::ranges::find(known, spelling(key), spelling) == known.end())
                report(entry.key, Tr::tr("`%1` has no field '%2'.", name, key) + suggestion(key, known));
        }
    }

    const std::vector<YamlNode>& listIn(const YamlNode& map, const std::string& name)
    {
        const YamlNode& list = field(map, name);
        if (!list.isList() && !list.isNull())
            report(list, Tr::tr("`%1` must be a list, not %2.", name, describe(list)));
        return list.items;
    }

    // The API writes its 64-bit numbers in quotes.
    std::int64_t countIn(const YamlNode& map, const std::string& name, std::int64_t fallback)
    {
        const YamlNode& written = field(map, name);
        const auto count = parseInteger(written.text);
        if (!count && !written.isNull())
            report(written, Tr::tr("`%1` must be a whole number, not %2.", name, describe(written)));
        return count.value_or(fallback);
    }

    YamlNode pools(const YamlNode& specs)
    {
        if (specs.items.empty() || specs.items.size() > kPoolNames.size()) {
            report(specs,
                   Tr::tr("`workerPoolSpecs` must be a list of one to four pools: the primary, workers, "
                          "servers and evaluators."));
            return {};
        }
        m_code = {placed(yamlText("."), specs)};
        YamlEntries pools;
        for (std::size_t position = 0; position < specs.items.size(); ++position) {
            const YamlNode& spec = specs.items[position];
            checkFields(spec, "workerPoolSpecs",
                        {"machineSpec", "replicaCount", "containerSpec", "pythonPackageSpec", "diskSpec",
                         "nfsMounts"});
            const auto replicas = spec.entries.empty() ? 0 : countIn(spec, "replicaCount", 1);
            if (position == 0 && replicas != 1)
                report(spec, Tr::tr("The first pool is the primary, and must have exactly one replica."));
            else if (field(field(spec, "containerSpec"), "imageUri").text.find("/reductionserver") !=
                     std::string::npos)
                note(Tr::tr(
                    "The Reduction Server pool is left out: the workers all-reduce among themselves."));
            else if (replicas != 0)
                pools.emplace_back(kPoolNames.at(position), placed(pool(spec, replicas), spec));
        }
        return yamlMap(pools);
    }

    YamlNode pool(const YamlNode& spec, std::int64_t replicas)
    {
        YamlEntries pool{{"replicas", placed(yamlPlain(toText(replicas)), field(spec, "replicaCount"))}};
        addMachine(field(spec, "machineSpec"), pool);
        if (!field(spec, "nfsMounts").isNull())
            note(Tr::tr("nfsMounts are not mounted."));

        const YamlNode& container = field(spec, "containerSpec");
        const YamlNode& package = field(spec, "pythonPackageSpec");
        if (container.isNull() == package.isNull()) {
            report(spec, Tr::tr("A pool needs either a containerSpec or a pythonPackageSpec."));
            return {};
        }
        const YamlNode& program = container.isNull() ? package : container;
        YamlNode run = yamlList(container.isNull() ? moduleCommand(package) : containerCommand(container));
        std::ranges::move(words(program, "args"), std::back_inserter(run.items));
        pool.insert(pool.end(), {{"run", placed(run, program)}, {"env", variables(program)}});
        return yamlMap(pool);
    }

    void addMachine(const YamlNode& machine, YamlEntries& pool)
    {
        checkFields(
            machine, "machineSpec",
            {"machineType", "acceleratorType", "acceleratorCount", "tpuTopology", "reservationAffinity"});
        const YamlNode& type = field(machine, "machineType");
        const YamlNode& accelerator = field(machine, "acceleratorType");
        if (accelerator.text.starts_with("TPU") || type.text == "cloud-tpu" || type.text.starts_with("ct"))
            report(accelerator.isNull() ? type : accelerator, Tr::tr("TPUs cannot be used here."));
        // n1-standard-4 has four CPUs. Names such as a2-highgpu-1g do not tell.
        if (const auto cpus = parseInteger(split(type.text, '-').back()))
            pool.emplace_back("cpus", placed(yamlPlain(toText(*cpus)), type));
        pool.emplace_back("gpus", placed(yamlPlain(toText(countIn(machine, "acceleratorCount", 0))),
                                         field(machine, "acceleratorCount")));
    }

    std::vector<YamlNode> containerCommand(const YamlNode& container)
    {
        checkFields(container, "containerSpec", {"imageUri", "command", "args", "env"});
        noteImage(field(container, "imageUri"));
        const YamlNode& command = field(container, "command");
        if (command.isNull() || (command.isList() && command.items.empty()))
            report(container,
                   Tr::tr("Images are not run here, so the image's entry point is unknown. Give it as "
                          "`command`, such as [python3, train.py]."));
        return words(container, "command");
    }

    std::vector<YamlNode> moduleCommand(const YamlNode& package)
    {
        checkFields(package, "pythonPackageSpec",
                    {"executorImageUri", "packageUris", "pythonModule", "args", "env"});
        noteImage(field(package, "executorImageUri"));
        const YamlNode& name = field(package, "pythonModule");
        if (name.text.empty()) {
            report(package, Tr::tr("A pythonPackageSpec needs a pythonModule, such as trainer.task."));
            return {};
        }
        note(Tr::tr("packageUris are not installed: the source of %1 must lie beside the job file.",
                    name.text));
        // Listed by name as well, so that its absence is found before the run.
        const Strings path = split(name.text, '.');
        if (path.size() > 1 && !contains(m_packages, path[0])) {
            m_packages.push_back(path[0]);
            m_code.push_back(literalNode(path[0], name));
        }
        return {literalNode("python3", name), literalNode("-m", name), literalNode(name.text, name)};
    }

    void noteImage(const YamlNode& image)
    {
        if (!image.isNull())
            note(Tr::tr(
                "The image %1 is not used: the job runs with this machine's programs, in a copy of the job "
                "file's folder.",
                image.text));
    }

    YamlNode word(const YamlNode& written, const std::string& text)
    {
        if (!written.isScalar())
            report(written, Tr::tr("Expected text, not %1. Put quotes around text that holds ': '.",
                                   describe(written)));
        if (text.find("gs://") != std::string::npos || text.find("/gcs/") != std::string::npos)
            note(Tr::tr("No bucket is mounted or signed in to for %1.", shortened(text)));
        return literalNode(text, written);
    }

    std::vector<YamlNode> words(const YamlNode& program, const std::string& name)
    {
        std::vector<YamlNode> words;
        for (const auto& item : listIn(program, name))
            words.push_back(word(item, item.text));
        return words;
    }

    YamlNode variables(const YamlNode& program)
    {
        std::map<std::string, std::string> defined;
        std::map<std::string, YamlNode> values;
        for (const auto& variable : listIn(program, "env")) {
            checkFields(variable, "env", {"name", "value"});
            std::string text = variable["value"].text;
            for (const auto& [name, earlier] : defined)
                text = replaced(text, phrase("$(%1)", name), earlier);
            defined[variable["name"].text] = text;
            values[variable["name"].text] = placed(word(variable["value"], text), variable);
        }
        return yamlMap({values.begin(), values.end()});
    }

    void addScheduling(const YamlNode& scheduling, YamlEntries& step)
    {
        checkFields(
            scheduling, "scheduling",
            {"timeout", "restartJobOnWorkerRestart", "disableRetries", "strategy", "maxWaitDuration"});
        step.emplace_back("timeout", field(scheduling, "timeout"));
        const auto isOn = [&](const char* name) { return lowered(field(scheduling, name).text) == "true"; };
        if (isOn("restartJobOnWorkerRestart") && !isOn("disableRetries"))
            step.emplace_back("retries", yamlPlain(kJobRetries));
    }

    Problems& m_problems;
    Strings& m_notes;
    std::vector<YamlNode> m_code;
    Strings m_packages;
};

} // namespace

bool isVertexJob(const YamlNode& root)
{
    return std::ranges::any_of(jobSpecOf(root).entries, [](const YamlEntry& entry) {
        return spelling(entry.key.text) == spelling("workerPoolSpecs");
    });
}

YamlNode translateVertexJob(const YamlNode& root, Problems& problems, Strings& notes)
{
    return Translator(problems, notes).translate(root);
}

} // namespace trainyard
