#include "pipeline/step_reader.h"

#include "contract/training_steps.h"
#include "pipeline/compute_reader.h"
#include "pipeline/flow_reader.h"
#include "pipeline/images.h"
#include "pipeline/names.h"
#include "pipeline/option_values.h"
#include "pipeline/own_code.h"
#include "pipeline/steps_reader.h"
#include "pipeline/tuning/tune_reader.h"
#include "pipeline/volatile_sql.h"
#include "protocol/bucket.h"
#include "protocol/secrets.h"
#include "python/requirements.h"
#include "qt/tr.h"

#include <QRegularExpression>

#include <algorithm>

namespace trainyard {
namespace {

class StepReader {
public:
    StepReader(const YamlEntry& entry, const Parameters& parameters, const PipelineSource& source,
               Problems& problems)
        : m_source(source),
          m_key(entry.key),
          m_body(entry.value),
          m_fields(entry, m_step, parameters, source, problems)
    {
        m_step.id = m_key.text;
        m_step.place = {m_key.line, m_key.column};
    }

    Step read()
    {
        if (const auto fault = identifierFault(m_step.id))
            report(m_key, {}, *fault);
        readType();
        readInputs();
        if (m_step.type) {
            m_step.outputs = m_step.type->outputs;
            m_step.alwaysRuns = m_step.type->alwaysRuns;
            checkKeys();
            readPolicy();
            if (m_step.uses == "group")
                m_step.group = std::make_shared<Group>(readGroupKeys(m_fields, m_step));
            else if (m_step.type->runner != Runner::Flow)
                readWork();
            readOrder(m_fields, m_step);
        }
        if (m_step.incomplete || m_step.group || m_step.tune || !m_step.condition.empty())
            m_step.text = std::make_shared<StepText>(
                StepText{{m_key, m_body}, m_fields.parameters(), {{}, m_source.file, m_source.callerFolder}});
        return std::move(m_step);
    }

private:
    void readWork()
    {
        readWith();
        if (m_step.type->namedOutputs)
            readOutputs();
        if (m_step.type->runner == Runner::Command) {
            readCode();
            readImage();
            readRequirements();
            readSecrets();
        } else if (isRecipe(m_step.uses)) {
            readRecipe();
        }
        m_step.compute = readCompute(m_fields, *m_step.type);
        if (m_step.with.contains("folds") && m_step.compute.nodes > 1)
            report(m_body["with"]["folds"], "with.folds", Tr::tr("Cross-validation runs on one node."));
        if (m_step.uses == kPythonStep)
            readPythonStep();
        m_step.run = m_step.compute.pools.front().run;
        m_step.env = m_step.compute.pools.front().env;
        m_step.tune = readTuning(m_fields, m_step);
        // It can only be run for its effect, such as an upload. A trial's result is its score.
        if (m_step.type->runner == Runner::Command && m_step.outputs.empty() && !m_step.tune)
            m_step.alwaysRuns = true;
    }

    void report(const YamlNode& place, const std::string& field, const std::string& message)
    {
        m_fields.report(place, field, message);
    }

    const YamlNode& section(const std::string& key)
    {
        m_fields.expectMap(m_body[key], key);
        return m_body[key];
    }

    void readType()
    {
        const YamlNode& uses = m_body["uses"];
        m_step.uses = uses.text;
        m_step.type = findStepType(uses.text);
        if (m_step.type)
            return;
        Strings names;
        for (const auto& type : stepTypes())
            names.push_back(type.name);
        report(uses, "uses",
               uses.isNull()
                   ? Tr::tr("The step needs `uses`, with one of: %1.", join(names))
                   : Tr::tr("Unknown step type %1.", describe(uses)) + suggestion(uses.text, names));
    }

    void checkKeys()
    {
        const Strings commandKeys{"run", "code", "outputs", "env", "image", "requirements", "secrets"};
        const Strings groupKeys{"with", "steps", "for_each", "parallelism", "layout", "frames"};
        Strings known{"uses", "inputs", "description", "if", "after", "always"};
        if (m_step.type->runner != Runner::Flow) {
            std::ranges::move(optionNames(policyOptions()), std::back_inserter(known));
            known.insert(known.end(), {"with", "compute", "tune"});
        }
        if (m_step.uses == "group")
            known.insert(known.end(), groupKeys.begin(), groupKeys.end());
        if (m_step.type->namedOutputs)
            known.emplace_back("outputs");
        if (m_step.uses == "command")
            known.insert(known.end(), commandKeys.begin(), commandKeys.end());
        if (m_step.uses == kPythonStep)
            known.insert(known.end(), {kInlineScript, "code", "env", "requirements", "secrets"});
        if (isRecipe(m_step.uses))
            known.insert(known.end(), {"requirements", "secrets"});
        for (const auto& entry : m_body.entries) {
            const std::string& key = entry.key.text;
            if (contains(known, key))
                continue;
            const std::string hint = m_step.type->option(key) ? Tr::tr(" It belongs under `with`.")
                                     : contains(optionNames(computeOptions()), key) || key == "pools"
                                         ? Tr::tr(" It belongs under `compute`.")
                                     : contains(commandKeys, key) ? Tr::tr(" Only a command step has it.")
                                     : contains(groupKeys, key)
                                         ? Tr::tr(" Only a group has it: put the step inside one.")
                                         : suggestion(key, known);
            report(entry.key, key, Tr::tr("Unknown key '%1'.", key) + hint);
        }
    }

    void readInputs()
    {
        const YamlNode& inputs = section("inputs");
        const bool declared = m_step.type && !m_step.type->namedInputs;
        for (const auto& [key, value, merged] : inputs.entries) {
            const std::string field = "inputs." + key.text;
            if (declared && !findPort(m_step.type->inputs, key.text)) {
                report(key, field,
                       Tr::tr("%1 has no input '%2'.", m_step.uses, key.text) +
                           suggestion(key.text, portNames(m_step.type->inputs)));
                continue;
            }
            if (const auto fault = identifierFault(key.text))
                report(key, field, *fault);
            m_step.inputs[key.text] = linkIn(value);
        }
        for (const auto& port : declared ? m_step.type->inputs : std::vector<Port>()) {
            if (!port.optional && !m_step.inputs.contains(port.name) &&
                !StepFields::isMisspelled(port.name, inputs, portNames(m_step.type->inputs)))
                report(m_key, "inputs." + port.name, Tr::tr("The input '%1' is not connected.", port.name));
        }
    }

    void readWith()
    {
        const auto problemsBefore = m_fields.problemCount();
        const YamlNode& with = section("with");
        m_fields.checkNames(with, optionNames(m_step.type->options), "with");
        m_step.with = m_fields.options(with, m_step.type->options, "with.", &m_step.files);
        for (const auto& option : m_step.type->options) {
            if (isSql(option.kind) && isVolatileSql(member(m_step.with, option.name)))
                m_step.alwaysRuns = true;
        }
        // Also beside a mistake, so that the wires from it stay.
        if (isBuiltInTrainer(m_step.uses) && !with["folds"].isNull() &&
            !findPort(m_step.outputs, "evaluation"))
            m_step.outputs.push_back({"evaluation", PortType::Evaluation});
        if (m_step.type->finish && m_fields.problemCount() == problemsBefore)
            m_step.type->finish(m_step, [&](const auto& option, const auto& message) {
                report(with[option], "with." + option, message);
            });
    }

    void readPolicy()
    {
        const Json policy = m_fields.options(m_body, policyOptions(), {});
        m_step.retries = policy.at("retries");
        m_step.timeout = policy.value("timeout", 0.0);
        m_step.grace = policy.at("grace");
        m_step.retryDelay = {policy.value("retry_delay", 0.0), policy.at("retry_factor"),
                             policy.at("retry_max_delay")};
        m_step.always = policy.at("always");
        m_step.cache = m_body["cache"].isNull() ? !m_step.always : policy.at("cache") == true;
        m_step.hangTimeout = policy.at("hang_timeout");
    }

    void readOutputs()
    {
        for (const auto& [key, written, merged] : section("outputs").entries) {
            const bool hasPath = written.isMap() && m_step.uses == "command";
            const YamlNode& value = hasPath ? written["type"] : written;
            if (hasPath)
                readOutputPath(key.text, written);
            const auto type = outputTypeNamed(value.text);
            if (const auto fault = identifierFault(key.text))
                report(key, "outputs", *fault);
            if (!type)
                report(value, "outputs",
                       Tr::tr("Unknown output type %1.", describe(value)) +
                           suggestion(value.text, outputTypeNames()));
            m_step.outputs.push_back({key.text, type.value_or(PortType::Any)});
        }
    }

    void readOutputPath(const std::string& port, const YamlNode& output)
    {
        m_fields.attempt(output, "outputs", [&] {
            if (output.entries.size() != 2 || output["path"].isNull())
                throw badInput(Tr::tr("An output is a type, or {type: TYPE, path: PATH}."));
            const std::string written =
                optionValue({"path", OptionKind::Text}, m_fields.substituted(output["path"]));
            const fs::path path = (fs::path(written) / "").lexically_normal().parent_path();
            if (path.empty() || path.is_absolute() || *path.begin() == "..")
                throw badInput(Tr::tr("An output's `path` names a file or folder inside the working folder, "
                                      "unlike '%1'.",
                                      shortened(written)));
            m_step.with[kOutputPaths][port] = path.native();
        });
    }

    // The script is code, so placeholders in it are left as they are.
    void readPythonStep()
    {
        const YamlNode& script = m_body[kInlineScript];
        if (!script.isScalar() || script.isNull() == m_body["with"]["file"].isNull())
            report(script, kInlineScript, Tr::tr("Give the code either as `script` or as a `file`."));
        if (!script.isNull())
            m_step.with[kInlineScript] = script.text;
        if (!m_step.hasRequirements())
            m_step.requirements = PythonRequirements();
        m_step.compute.pools.front().run = pythonStepCommand(m_step);
    }

    void readImage()
    {
        const Json given = m_fields.options(m_body, {{"image", OptionKind::Text}}, {});
        const std::string image(trimmed(given.value("image", "")));
        const auto known = readyMadeImages().find(lowered(image));
        m_step.image = known == readyMadeImages().end() ? image : known->second;
        if (image.starts_with('-') || image.find_first_of(" \t\n") != std::string::npos)
            report(m_body["image"], "image",
                   Tr::tr("`image` is a container image, or one of: %1.", join(keysOf(readyMadeImages()))));
    }

    void readRecipe()
    {
        // Saving a large model's checkpoint takes a while.
        constexpr double kGrace = 120;
        if (m_body["grace"].isNull())
            m_step.grace = kGrace;
        // Whatever the step names comes on top of the recipes' own packages.
        readRequirements();
        if (!m_step.hasRequirements())
            m_step.requirements = PythonRequirements();
        readSecrets();
        readPretrainedModel();
    }

    // As in Transformers, a folder comes before a model of the same name on Hugging Face.
    void readPretrainedModel()
    {
        static const QRegularExpression hubName(R"(^\w[\w.-]*(/\w[\w.-]*)?$)");
        const YamlNode& written = m_body["with"]["model"];
        m_fields.attempt(written, "with.model", [&] {
            const std::string model = plainText(member(m_step.with, "model"));
            if (written.isNull() || m_fields.metUnknown())
                return;
            const bool mayBeName = hubName.match(QString::fromStdString(model)).hasMatch();
            (mayBeName ? m_step.possibleFolders : m_step.files)["model"] = m_fields.sourceAt(written, model);
            if (!mayBeName)
                m_step.with.erase("model");
        });
    }

    // A list of packages, or the name of a file.
    void readRequirements()
    {
        const YamlNode& written = m_body["requirements"];
        m_fields.attempt(written, "requirements", [&] {
            if (written.isNull())
                return;
            if (!m_step.image.empty())
                throw badInput(Tr::tr("An `image` brings its own packages. Give it or `requirements`."));
            const Strings entries =
                optionValue({"requirements", OptionKind::Texts}, m_fields.substituted(written));
            const auto namesFile = [](const std::string& entry) {
                return entry.find("://") == std::string::npos && !entry.starts_with('-') &&
                       contains(Strings{".txt", ".toml", ".lock", ".in"},
                                fs::path(entry).extension().native());
            };
            if (entries.size() == 1 && namesFile(entries[0])) {
                m_step.requirementsFile = m_fields.sourceAt(written, entries[0]);
                return;
            }
            PythonRequirements wanted;
            for (const auto& entry : entries) {
                if (namesFile(entry) || entry.starts_with("-r") || entry.starts_with("-c"))
                    throw badInput(Tr::tr("`requirements` is a list of packages or one file, and not both."));
                wanted.add(entry, m_source.file.parent_path());
            }
            m_step.requirements = wanted;
        });
    }

    // A list names secrets that are called as their variables are.
    void readSecrets()
    {
        const YamlNode& secrets = m_body["secrets"];
        const auto add = [&](const YamlNode& variable, const YamlNode& written) {
            m_fields.attempt(written, "secrets", [&] {
                const std::string name = m_fields.substituted(written).text;
                for (const auto& word : {variable.text, name}) {
                    if (const auto fault = secretNameFault(word))
                        throw badInput(*fault);
                }
                m_step.secrets[variable.text] = name;
            });
        };
        for (const auto& item :
             secrets.isScalar() && !secrets.isNull() ? std::vector{secrets} : secrets.items)
            add(item, item);
        for (const auto& entry : secrets.entries)
            add(entry.key, entry.value.isNull() ? entry.key : entry.value);
    }

    void readCode()
    {
        const YamlNode& code = m_body["code"];
        if (code.isNull())
            return;
        for (const auto& written : code.isList() ? code.items : std::vector{code}) {
            m_fields.attempt(written, "code", [&] {
                Source source = m_fields.sourceAt(
                    written, optionValue({"code", OptionKind::Path}, m_fields.substitutedPath(written)));
                if (isBucketUrl(source.path.native()))
                    throw badInput(
                        Tr::tr("`code` takes local files. Bring a bucket's in with a `file` step."));
                const auto clash = std::ranges::find(m_step.code, source.name, &Source::name);
                if (clash != m_step.code.end() && clash->path != source.path)
                    throw badInput(Tr::tr("%1 and %2 would both be '%3' in the scratch folder.", clash->path,
                                          source.path, source.name));
                m_step.code.push_back(std::move(source));
            });
        }
    }

    const PipelineSource& m_source;
    const YamlNode& m_key;
    const YamlNode& m_body;
    Step m_step;
    StepFields m_fields;
};

} // namespace

Step readStep(const YamlEntry& entry, const Parameters& parameters, const PipelineSource& source,
              Problems& problems)
{
    return StepReader(entry, parameters, source, problems).read();
}

} // namespace trainyard
