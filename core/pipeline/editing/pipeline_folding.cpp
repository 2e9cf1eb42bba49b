#include "pipeline/editing/pipeline_editor.h"
#include "pipeline/names.h"
#include "pipeline/step_fields.h"
#include "qt/tr.h"

#include <algorithm>

namespace trainyard {
namespace {

// One of a new group's maps: each value gets one name, made from a hint.
class Names {
public:
    explicit Names(std::set<std::string> reserved = {}) : m_taken(std::move(reserved)) {}

    std::string of(const std::string& value, const std::string& hint)
    {
        const auto [name, added] = m_byValue.try_emplace(value);
        if (added) {
            name->second =
                unusedName(hint, [this](const std::string& wanted) { return m_taken.contains(wanted); });
            m_taken.insert(name->second);
            entries.emplace_back(name->second, yamlText(value));
        }
        return name->second;
    }

    YamlEntries entries;

private:
    std::set<std::string> m_taken;
    std::map<std::string, std::string> m_byValue;
};

bool namesStep(const TemplatePart& part)
{
    return part.scope == "steps" || part.scope == "status";
}

Strings namesIn(const YamlNode& after)
{
    Strings names;
    for (const auto& name : after.isScalar() && !after.isNull() ? std::vector{after} : after.items)
        names.push_back(name.text);
    return names;
}

// Whose names a group's `with` must not hide.
std::set<std::string> parametersIn(const YamlNode& steps)
{
    std::set<std::string> names;
    const Redirection note{[](Link&) {},
                           [&](TemplatePart& part) {
                               if (part.scope == "params")
                                   names.insert(part.text);
                           }};
    for (const auto& step : steps.entries) {
        note.applyTo(step.value);
        names.merge(parametersIn(step.value["steps"]));
    }
    return names;
}

} // namespace

std::string PipelineEditor::fold(Strings ids, Position place)
{
    const Pipeline before = pipeline();
    std::erase_if(ids,
                  [&](const std::string& id) { return !before.find(id) || isBoundary(*before.find(id)); });
    if (ids.empty())
        throw badInput(Tr::tr("Select the steps to fold."));
    const std::set<std::string> inside(ids.begin(), ids.end());
    const auto above = reachableFrom(before, ids, true);
    const auto below = reachableFrom(before, ids, false);
    for (const auto& [id, index] : before.indices) {
        if (!inside.contains(id) && above[index] && below[index])
            throw badInput(
                Tr::tr("%1 lies between the selected steps, so it has to go into the group too.", id));
        if (inside.contains(id) && (id == kGroupInputs || id == kGroupOutputs || before.steps[index].always))
            throw badInput(
                before.steps[index].always
                    ? Tr::tr("%1 always runs, but a group starts only if nothing before it fails.", id)
                    : Tr::tr("Rename %1 first: a group needs that name for itself.", id));
    }
    const std::string group =
        unusedName("group", [&](const std::string& id) { return before.find(id) != nullptr; });

    Names inputs({kItemInput});
    Names outputs;
    Names values(parametersIn(m_yaml.at({"steps"})));
    YamlNode after = yamlList({});
    redirect(ids, {[&](Link& link) {
                       if (inside.contains(link.step))
                           return;
                       if (link.port.empty())
                           after.items.push_back(yamlText(link.step));
                       link =
                           link.port.empty() ? Link() : Link{kGroupInputs, inputs.of(link.text(), link.port)};
                   },
                   [&](TemplatePart& part) {
                       if (!namesStep(part) || inside.contains(part.text))
                           return;
                       const auto own = part.fields.begin() + (part.scope == "steps" ? 1 : 0);
                       const TemplatePart whole{part.scope, part.text, {part.fields.begin(), own}};
                       part = {"params",
                               values.of(templateSource({whole}),
                                         whole.fields.empty() ? part.text : whole.fields[0]),
                               {own, part.fields.end()}};
                   }});
    Strings others = keysOf(before.indices);
    std::erase_if(others, [&](const std::string& id) { return inside.contains(id); });
    redirect(others, {[&](Link& link) {
                          if (inside.contains(link.step))
                              link = {group, link.port.empty() ? "" : outputs.of(link.text(), link.port)};
                      },
                      [&](TemplatePart& part) {
                          if (!namesStep(part) || !inside.contains(part.text))
                              return;
                          if (part.scope == "steps")
                              part.fields[0] =
                                  outputs.of(Link{part.text, part.fields[0]}.text(), part.fields[0]);
                          part.text = group;
                      }});

    YamlEntries body{{"uses", yamlText("group")}};
    for (const auto& [key, names] :
         {std::pair("inputs", &inputs), {"with", &values}, {"outputs", &outputs}}) {
        if (!names->entries.empty())
            body.emplace_back(key, yamlMap(names->entries, true));
    }
    if (!after.items.empty())
        body.emplace_back("after", after);
    body.emplace_back("steps", YamlNode());
    add(group, body, place);
    m_yaml.move({"steps"}, ids, {"steps", group, "steps"});
    m_yaml.remove({"layout"}, ids);
    return group;
}

Strings PipelineEditor::unfold(const std::string& id)
{
    const Pipeline before = pipeline();
    const Step* step = before.find(id);
    if (!step || !step->group)
        throw badInput(Tr::tr("Select a group to unfold."));
    const YamlNode written = m_yaml.at({"steps", id});
    for (const auto* key : {"for_each", "if", "always"}) {
        if (!written[key].isNull())
            throw badInput(Tr::tr("The steps would lose the group's `%1`. Remove that first.", key));
    }
    std::map<std::string, TemplatePart> values;
    for (const auto& [key, value, merged] : written["with"].entries) {
        const Template parts = parseTemplate(value.text);
        if (parts.size() != 1 || parts[0].scope.empty())
            throw badInput(
                Tr::tr("The steps would lose the group's value `%1`. Make it a pipeline parameter first.",
                       key.text));
        values[key.text] = parts[0];
    }

    Strings groups = m_yaml.groups();
    groups.push_back(id);
    PipelineEditor inner(text(), m_file, {}, groups);
    Strings ids;
    for (const auto& child : step->group->body.steps) {
        ids.push_back(unusedName(child.id, [&](const std::string& wanted) {
            return before.find(wanted) || contains(ids, wanted) ||
                   (wanted != child.id && step->group->body.find(wanted));
        }));
        inner.renameStep(child.id, ids.back());
    }
    inner.redirect(ids, {[&](Link& link) {
                             if (link.step == kGroupInputs)
                                 link =
                                     step->inputs.contains(link.port) ? step->inputs.at(link.port) : Link();
                         },
                         [&](TemplatePart& part) {
                             if (const auto value = values.find(part.text);
                                 part.scope == "params" && value != values.end()) {
                                 const Strings fields = std::exchange(part, value->second).fields;
                                 part.fields.insert(part.fields.end(), fields.begin(), fields.end());
                             }
                         }});
    m_yaml = {YamlDocument(inner.text()), m_yaml.groups()};
    const YamlNode outputs = m_yaml.at({"steps", id, "outputs"});
    m_yaml.move({"steps", id, "steps"}, ids, {"steps"});
    m_yaml.remove({"steps"}, {id}, 1);
    m_yaml.remove({"layout"}, {id});

    const auto behind = [&](const std::string& port) {
        const Link link = linkIn(outputs[port]);
        return link.step == kGroupInputs && step->inputs.contains(link.port) ? step->inputs.at(link.port)
                                                                             : link;
    };
    for (const auto& other : before.steps) {
        if (other.id != id)
            waitFor(other.id, id, ids);
    }
    for (const auto& child : ids)
        waitFor(child, {}, namesIn(written["after"]));
    redirect(keysOf(before.indices), {[&](Link& link) { link = link.step == id ? behind(link.port) : link; },
                                      [&](TemplatePart& part) {
                                          if (part.scope == "steps" && part.text == id) {
                                              const Link link = behind(part.fields[0]);
                                              std::tie(part.text, part.fields[0]) =
                                                  std::tie(link.step, link.port);
                                          }
                                      }});
    return ids;
}

void PipelineEditor::waitFor(const std::string& step, const std::string& insteadOf, const Strings& others)
{
    Strings after = namesIn(m_yaml.at({"steps", step, "after"}));
    if (others.empty() || (!insteadOf.empty() && std::erase(after, insteadOf) == 0))
        return;
    after.insert(after.end(), others.begin(), others.end());
    setValue({"steps", step, "after"}, yamlFrom(after));
}

} // namespace trainyard
