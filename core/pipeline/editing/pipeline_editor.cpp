#include "pipeline/editing/pipeline_editor.h"

#include "contract/training_steps.h"
#include "pipeline/editing/rereading.h"
#include "pipeline/importers/importers.h"
#include "pipeline/instance_names.h"
#include "pipeline/names.h"
#include "pipeline/own_code.h"
#include "qt/tr.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace trainyard {
namespace {

const Strings kSteps = {"steps"};

std::string unusedKey(const std::string& wanted, const std::function<bool(const std::string&)>& isTaken,
                      const char* separator = "_")
{
    const auto numbered = wanted.find_last_not_of("0123456789");
    const bool isCopy =
        numbered != std::string::npos && numbered + 1 < wanted.size() && wanted[numbered] == *separator;
    std::string key = wanted;
    for (int number = 2; isTaken(key); ++number)
        key = phrase("%1%2%3", isCopy ? wanted.substr(0, numbered) : wanted, separator, number);
    return key;
}

std::string unusedKey(const std::string& wanted, const YamlNode& map, const char* separator = "_")
{
    return unusedKey(wanted, [&](const std::string& key) { return map.entry(key) != nullptr; }, separator);
}

std::string identifierFrom(std::string text)
{
    std::ranges::replace_if(text, [](char c) { return c == '-' || identifierFault(std::string(1, c)); }, '_');
    return identifierFault(text) ? "step" : text;
}

YamlNode numbers(std::initializer_list<double> values)
{
    YamlNode list = yamlList({});
    for (const double value : values)
        list.items.push_back(yamlPlain(toText(std::lround(value))));
    return list;
}

YamlNode literal(const std::string& text)
{
    return yamlText(templateSource({{{}, text}}));
}

bool mentions(const YamlNode& node, const std::string& name)
{
    return node.text.find(name) != std::string::npos ||
           std::ranges::any_of(node.items, [&](const YamlNode& item) { return mentions(item, name); }) ||
           std::ranges::any_of(node.entries,
                               [&](const YamlEntry& entry) { return mentions(entry.value, name); });
}

} // namespace

std::string unusedName(const std::string& wanted, const std::function<bool(const std::string&)>& isTaken)
{
    return unusedKey(identifierFault(wanted) ? identifierFrom(wanted) : wanted, isTaken);
}

PipelineEditor::PipelineEditor(std::string text, fs::path file, Positions shown, Strings groups)
    : m_yaml(YamlDocument(std::move(text)), std::move(groups)),
      m_file(std::move(file)),
      m_shown(std::move(shown))
{
}

PipelineEditor::PipelineEditor(const std::string& text, const PipelineReading& reading, fs::path file,
                               Positions shown, Strings groups)
    : m_yaml(reading.tree && isWellFormed(reading) ? YamlDocument(text, *reading.tree) : YamlDocument(text),
             std::move(groups)),
      m_file(std::move(file)),
      m_shown(std::move(shown)),
      m_firstText(text),
      m_firstReading(&reading)
{
}

Pipeline PipelineEditor::pipeline() const
{
    Pipeline whole = !m_firstReading ? readPipeline({text(), m_file}).pipeline
                     : text() == m_firstText
                         ? Pipeline(m_firstReading->pipeline)
                         : readAfterEdit({text(), m_file}, m_firstText, *m_firstReading).pipeline;
    if (m_yaml.groups().empty())
        return whole;
    GroupPath groupPath;
    for (const auto& group : m_yaml.groups())
        groupPath.stops.push_back({group});
    groupPath.fit(whole);
    return groupPath.stepsIn(whole);
}

// Only what differs is written, so the rest keeps its spelling and its comments.
void PipelineEditor::patchTo(const Strings& path, const YamlNode& value)
{
    const YamlNode before = m_yaml.at(path);
    if (flowYaml(before) == flowYaml(value))
        return;
    if (!before.isMap() || !value.isMap()) {
        setValue(path, value);
        return;
    }
    for (const auto& entry : before.entries) {
        Strings inner = path;
        inner.push_back(entry.key.text);
        patchTo(inner, value[entry.key.text]);
    }
}

Strings PipelineEditor::stepsMentioning(const Strings& names) const
{
    Strings ids{kGroupOutputs};
    for (const auto& step : m_yaml.at(kSteps).entries) {
        if (std::ranges::any_of(names, [&](const std::string& name) { return mentions(step.value, name); }))
            ids.push_back(step.key.text);
    }
    return ids;
}

void PipelineEditor::redirect(const Strings& ids, const Redirection& redirection)
{
    std::vector<std::pair<Strings, YamlNode>> changes;
    const std::set<std::string> chosen(ids.begin(), ids.end());
    for (const auto& step : m_yaml.at(kSteps).entries) {
        if (!chosen.contains(step.key.text))
            continue;
        if (YamlNode changed = redirection.applyTo(step.value); flowYaml(changed) != flowYaml(step.value))
            changes.emplace_back(Strings{"steps", step.key.text}, std::move(changed));
    }
    if (const Strings outputs{"steps", kGroupOutputs, "inputs"};
        !m_yaml.groups().empty() && chosen.contains(kGroupOutputs) && m_yaml.at(outputs).isMap())
        changes.emplace_back(outputs,
                             redirection.applyTo(yamlMap({{"inputs", m_yaml.at(outputs)}}))["inputs"]);
    for (const auto& [path, value] : changes)
        patchTo(path, value);
}

std::string PipelineEditor::add(const std::string& idHint, const YamlEntries& body, Position place)
{
    std::string id = unusedKey(identifierFrom(idHint), m_yaml.at(kSteps));
    m_yaml.set(kSteps, {{id, yamlMap(body)}});
    this->place({{id, place}});
    return id;
}

std::string PipelineEditor::addStep(const std::string& uses, Position place)
{
    YamlEntries body{{"uses", yamlText(uses)}};
    if (uses == kPythonStep)
        body.emplace_back(kInlineScript,
                          yamlText("import pandas as pd\n\n# Change `table`, or assign to it.\n"));
    return add(isBuiltInTrainer(uses) ? "train" : split(uses, '.').back(), body, place);
}

std::string PipelineEditor::addStepForFile(const fs::path& file, Position place)
{
    static const Strings tableExtensions = {".csv",   ".tsv",    ".tab",    ".parquet", ".pq",
                                            ".jsonl", ".ndjson", ".sqlite", ".sqlite3", ".db"};
    static const std::map<std::string, std::string> interpreters = {{".py", "python3"}, {".sh", "bash"},
                                                                    {".r", "Rscript"},  {".jl", "julia"},
                                                                    {".js", "node"},    {".pl", "perl"}};
    const fs::path name = lowered(file.extension().native()) == ".gz" ? file.stem() : file.filename();
    const std::string extension = lowered(name.extension().native());
    const YamlNode path = literal(pathText(file));
    if (const auto interpreter = interpreters.find(extension); interpreter != interpreters.end()) {
        const fs::path inScratch =
            fs::path(pathText(file)).is_absolute() ? file.filename() : fs::path(pathText(file));
        return add(name.stem(),
                   {{"uses", yamlText("command")},
                    {"code", yamlList({path})},
                    {"run", yamlList({yamlText(interpreter->second), literal(inScratch)})}},
                   place);
    }
    return add(name.stem(),
               {{"uses", yamlText(contains(tableExtensions, extension) ? "table.read" : "file")},
                {"with", yamlMap({{"path", path}})}},
               place);
}

std::string pathWrittenIn(const fs::path& pipelineFile, const fs::path& file)
{
    const fs::path relative = file.lexically_relative(pipelineFile.parent_path());
    return relative.empty() || *relative.begin() == ".." ? file : relative;
}

void PipelineEditor::removeSteps(const Strings& ids)
{
    const std::set<std::string> gone(ids.begin(), ids.end());
    m_yaml.remove(kSteps, ids, 1);
    m_yaml.remove({"layout"}, ids);
    const auto cut = [&](Link& link) {
        if (gone.contains(link.step) && (m_yaml.groups().empty() || link.step != kGroupInputs))
            link = {};
    };
    redirect(stepsMentioning(ids), {cut, [](TemplatePart&) {}});
}

void PipelineEditor::renameStep(const std::string& from, const std::string& to)
{
    if (const auto fault = identifierFault(to))
        throw badInput(*fault);
    if (from != to && m_yaml.at(kSteps).entry(to))
        throw badInput(Tr::tr("There is a step named '%1' already.", to));
    if (from == to)
        return;
    if (!m_yaml.at(kSteps).entry(from))
        throw badInput(Tr::tr("%1 cannot be renamed.", from));
    m_yaml.renameKey(kSteps, from, to);
    m_yaml.remove({"layout"}, {to});
    m_yaml.renameKey({"layout"}, from, to);
    if (m_shown.contains(from))
        m_shown[to] = m_shown.at(from);
    redirect(stepsMentioning({from}), Redirection::ofRenames({{from, to}}));
}

void PipelineEditor::place(const Positions& positions)
{
    std::set<std::string> written;
    for (const auto& entry : m_yaml.at({"layout"}).entries)
        written.insert(entry.key.text);
    YamlEntries entries;
    Strings ids;
    for (const auto& step : m_yaml.at(kSteps).entries)
        ids.push_back(step.key.text);
    if (!m_yaml.groups().empty())
        ids.insert(ids.end(), {kGroupInputs, kGroupOutputs});
    for (const auto& id : ids) {
        if (positions.contains(id))
            m_shown[id] = positions.at(id);
        if (positions.contains(id) || (m_shown.contains(id) && !written.contains(id)))
            entries.emplace_back(id, numbers({m_shown[id].x, m_shown[id].y}));
    }
    m_yaml.set({"layout"}, entries);
}

void PipelineEditor::connect(const PortRef& one, const PortRef& other)
{
    if (m_firstReading && text() == m_firstText && m_yaml.groups().empty())
        connectIn(m_firstReading->pipeline, one, other);
    else
        connectIn(pipeline(), one, other);
}

void PipelineEditor::connectIn(const Pipeline& current, const PortRef& one, const PortRef& other)
{
    if (const auto fault = ConnectionChecker(current, one).fault(other))
        throw badInput(*fault);
    const PortRef& from = one.output ? one : other;
    const PortRef& to = one.output ? other : one;
    const Strings inputs{"steps", to.step, "inputs"};
    const Step& source = *current.find(from.step);
    const bool toBoundary = isBoundary(*current.find(to.step));
    // A step's only output says little by its name, and `table` is awkward in SQL.
    const bool soleOutput =
        source.outputs.size() == 1 && source.uses != "command" && source.uses != "group" && !toBoundary;
    const std::string port =
        to.port.empty() ? unusedKey(identifierFrom(soleOutput ? from.step : from.port), m_yaml.at(inputs))
                        : to.port;
    if (m_yaml.at(inputs).entries.empty() && !toBoundary)
        m_yaml.set({"steps", to.step}, {{"inputs", yamlMap({{port, yamlText(from.text())}}, true)}});
    else
        m_yaml.set(inputs, {{port, yamlText(from.text())}});
}

void PipelineEditor::disconnect(const PortRef& input)
{
    m_yaml.remove({"steps", input.step, "inputs"}, {input.port});
}

void PipelineEditor::insertOnWire(const Pipeline& before, const Step& step, const PortRef& input)
{
    const Link& link = before.find(input.step)->inputs.at(input.port);
    const PortRef source{link.step, link.port, true};
    // A new step can close no cycle, so the wire's ends are all that matters around it.
    const Pipeline ends{.steps = {*before.find(source.step), step, *before.find(input.step)},
                        .indices = {{source.step, 0}, {step.id, 1}, {input.step, 2}}};
    const Pipeline& current = before.find(step.id) ? before : ends;
    const auto entry = bestPort(step, false, source.port, typeOfPort(current, source));
    const auto exit = bestPort(step, true, input.port, typeOfPort(current, input));
    if (!entry || !exit)
        throw badInput(Tr::tr("%1 does not fit on this wire, which carries %2.", step.id,
                              portTypeName(typeOfPort(current, source))));
    connectIn(current, source, *entry);
    connectIn(current, *exit, input);
}

void PipelineEditor::setValue(const Strings& path, const YamlNode& value)
{
    const Strings parent(path.begin(), path.end() - 1);
    if (value.isNull())
        m_yaml.remove(parent, {path.back()}, path[0] == "steps" ? 2 : 0);
    else
        m_yaml.set(parent, {{path.back(), value}});
}

void PipelineEditor::addParameter(const std::string& name)
{
    if (const auto fault = identifierFault(name))
        throw badInput(*fault);
    if (!m_yaml.at({"params"}).entry(name))
        m_yaml.set({"params"}, {{name, {}}});
}

std::string PipelineEditor::makeParameter(const Strings& path, const YamlNode& fallback)
{
    const YamlNode value = m_yaml.at(path).isNull() ? fallback : m_yaml.at(path);
    if (flowYaml(value).find("${{") != std::string::npos)
        throw badInput(Tr::tr("This value already holds a placeholder."));
    std::string name = unusedKey(identifierFrom(path.back()), m_yaml.at({"params"}));
    m_yaml.set({"params"}, {{name, value}});
    setValue(path, yamlText(templateSource({{"params", name}})));
    return name;
}

std::string PipelineEditor::addFrame(const std::string& title, const Frame& frame)
{
    std::string unique = unusedKey(title, m_yaml.at({"frames"}), " ");
    placeFrame(unique, frame);
    return unique;
}

void PipelineEditor::placeFrame(const std::string& title, const Frame& frame)
{
    place({});
    m_yaml.set({"frames"}, {{title, numbers({frame.x, frame.y, frame.width, frame.height})}});
}

void PipelineEditor::renameFrame(const std::string& from, const std::string& to)
{
    if (trimmed(to).empty())
        throw badInput(Tr::tr("A frame needs a title."));
    if (from != to)
        m_yaml.renameKey({"frames"}, from, unusedKey(to, m_yaml.at({"frames"}), " "));
}

void PipelineEditor::removeFrames(const Strings& titles)
{
    m_yaml.remove({"frames"}, titles);
}

std::string PipelineEditor::copy(const Strings& ids, const Strings& frameTitles) const
{
    const std::set<std::string> chosen(ids.begin(), ids.end());
    YamlEntries steps;
    YamlEntries layout;
    for (const auto& [key, body, merged] : m_yaml.at(kSteps).entries) {
        if (!chosen.contains(key.text))
            continue;
        steps.emplace_back(key.text, body);
        if (const auto position = m_shown.find(key.text); position != m_shown.end())
            layout.emplace_back(key.text, numbers({position->second.x, position->second.y}));
    }
    const std::string stepsText = "steps:" + blockYaml(yamlMap(steps), 0);
    YamlEntries params;
    for (const auto& [key, value, merged] : m_yaml.at({"params"}).entries) {
        const auto isUsed = [&, name = key.text](char ending) {
            return (stepsText + "\n").find("params." + name + ending) != std::string::npos;
        };
        if (std::ranges::any_of(std::string_view(" }.[)=<>!&|\"\n"), isUsed))
            params.emplace_back(key.text, value);
    }
    YamlEntries frames;
    for (const auto& title : frameTitles)
        frames.emplace_back(title, m_yaml.at({"frames", title}));
    const auto section = [](const char* name, const YamlEntries& entries) {
        return entries.empty() ? "" : phrase("%1:%2\n", name, blockYaml(yamlMap(entries), 0));
    };
    return section("params", params) + stepsText + "\n" + section("layout", layout) +
           section("frames", frames);
}

std::string PipelineEditor::component(const std::string& id) const
{
    const std::string& uses = m_yaml.at({"steps", id, "uses"}).text;
    if (uses != "command" && uses != "group")
        throw badInput(Tr::tr("Select one command or group to save as a component."));
    PipelineEditor alone(copy({id}), m_file);
    alone.m_yaml.remove({}, {"layout"});
    alone.m_yaml.remove({"steps", id}, {"if", "after"});
    // Its inputs keep their names, and wait for new wires.
    YamlEntries inputs;
    for (const auto& input : m_yaml.at({"steps", id, "inputs"}).entries)
        inputs.emplace_back(input.key.text, YamlNode());
    alone.m_yaml.set({"steps", id, "inputs"}, inputs);
    return alone.text();
}

Strings PipelineEditor::paste(const std::string& yaml, Position place)
{
    Problems problems;
    const YamlNode root = parseYaml(yaml, problems).value_or(YamlNode());
    const YamlNode& pasted = root["steps"].isMap() ? root["steps"] : root;
    const Pipeline drawn = readPipeline({yaml, m_file}).pipeline;
    const Positions& original = drawn.layout;
    if ((pasted.entries.empty() && drawn.frames.empty()) ||
        !std::ranges::all_of(pasted.entries,
                             [](const YamlEntry& step) { return step.value.entry("uses") != nullptr; }))
        throw badInput(Tr::tr("The clipboard holds no steps."));

    std::set<std::string> taken;
    for (const auto& step : m_yaml.at(kSteps).entries)
        taken.insert(step.key.text);
    if (!m_yaml.groups().empty())
        taken.insert({kGroupInputs, kGroupOutputs});
    const std::set<std::string> existing = taken;
    std::map<std::string, std::string> newIds;
    for (const auto& step : pasted.entries)
        newIds[step.key.text] =
            *taken.insert(unusedKey(step.key.text, [&](const std::string& id) { return taken.contains(id); }))
                 .first;

    Position corner{INFINITY, INFINITY};
    for (const auto& [id, position] : original)
        corner = {std::min(corner.x, position.x), std::min(corner.y, position.y)};
    for (const auto& [title, frame] : drawn.frames)
        corner = {std::min(corner.x, frame.x), std::min(corner.y, frame.y)};
    for (const auto& [title, frame] : drawn.frames)
        addFrame(title,
                 {place.x + frame.x - corner.x, place.y + frame.y - corner.y, frame.width, frame.height});

    const Redirection renames = Redirection::ofRenames(newIds);
    YamlEntries steps;
    Positions positions;
    for (auto [key, body, merged] : pasted.entries) {
        // Wires among the pasted steps follow them; one from outside stays if its source is here.
        const auto dropStray = [&](Link& link) {
            if (!newIds.contains(link.step) && !existing.contains(link.step))
                link = {};
        };
        body = renames.applyTo(Redirection{dropStray, [](TemplatePart&) {}}.applyTo(std::move(body)));
        const auto at = original.find(key.text);
        positions[newIds.at(key.text)] =
            at == original.end()
                ? Position{place.x + 240.0 * static_cast<double>(steps.size()), place.y}
                : Position{place.x + at->second.x - corner.x, place.y + at->second.y - corner.y};
        steps.emplace_back(newIds.at(key.text), std::move(body));
    }
    YamlEntries params;
    for (const auto& [key, value, merged] : root["params"].entries) {
        if (!m_yaml.at({"params"}).entry(key.text))
            params.emplace_back(key.text, value);
    }
    m_yaml.set({"params"}, params);
    m_yaml.set(kSteps, steps);
    this->place(positions);
    return keysOf(steps);
}

void PipelineEditor::moveTo(const fs::path& file)
{
    const Pipeline before = pipeline();
    const fs::path old = std::exchange(m_file, file);
    m_firstReading = nullptr;
    if (old.parent_path() == file.parent_path())
        return;
    for (const auto& step : before.steps) {
        if (step.group) {
            Strings groups = m_yaml.groups();
            groups.push_back(step.id);
            PipelineEditor inner(text(), old, {}, groups);
            inner.moveTo(file);
            m_yaml = {YamlDocument(inner.text()), m_yaml.groups()};
        }
        for (const auto& [option, source] : step.files) {
            if (source.path.is_relative()) // a bucket's
                continue;
            const Strings path{"steps", step.id, "with", option};
            const Template parts = parseTemplate(m_yaml.at(path).text);
            if (parts.size() == 1 && parts[0].scope == "params" && parts[0].fields.empty() &&
                m_yaml.at({"params"}).entry(parts[0].text))
                setValue({"params", parts[0].text}, yamlText(pathText(source.path)));
            else if (parts.size() == 1 && parts[0].scope.empty())
                setValue(path, literal(pathText(source.path)));
        }
        const Strings listed{"steps", step.id, "requirements"};
        if (const auto& source = step.requirementsFile; source.has_value()) {
            const std::string moved = pathText(source->path);
            if (flowYaml(m_yaml.at(listed)).find("${{") == std::string::npos)
                setValue(listed, literal(moved));
        }
        // Code in a subfolder has that folder in its name, which no other path would keep.
        const Strings path{"steps", step.id, "code"};
        YamlNode code = yamlList({});
        for (const auto& source : step.code) {
            const bool beside = source.path == file.parent_path() / source.name;
            code.items.push_back(
                literal(beside || source.name != source.path.filename() ? source.name : source.path));
        }
        if (!step.code.empty() && flowYaml(m_yaml.at(path)).find("${{") == std::string::npos)
            setValue(path, code);
    }
}

std::string runnablePart(const PipelineSource& source, const PipelineReading& reading,
                         const std::string& last)
{
    Strings broken;
    for (const auto& problem : reading.problems) {
        if (problem.step.empty() || reading.pipeline.translated)
            return {};
        broken.push_back(outermostStep(problem.step));
    }
    const Pipeline& pipeline = reading.pipeline;
    const auto blocked = reachableFrom(pipeline, broken, false);
    const auto needed = reachableFrom(pipeline, {last}, true);
    Strings dropped;
    for (std::size_t step = 0; step < pipeline.steps.size(); ++step) {
        if (blocked[step] || (!last.empty() && !needed[step]))
            dropped.push_back(pipeline.steps[step].id);
    }
    if (dropped.empty() || pipeline.translated)
        return source.text;
    if (dropped.size() == pipeline.steps.size() || contains(dropped, last))
        return {};
    YamlDocument yaml(source.text);
    yaml.remove(kSteps, dropped);
    return yaml.text();
}

} // namespace trainyard
