#include "pipeline/flow_reader.h"

#include "pipeline/condition.h"
#include "pipeline/names.h"
#include "pipeline/option_values.h"
#include "qt/tr.h"

#include <QRegularExpression>

#include <algorithm>

namespace trainyard {
namespace {

void await(Step& step, const std::string& source, const std::string& port, const YamlNode& place)
{
    const auto same = [&](const Link& link) { return link.step == source && link.port == port; };
    if (std::ranges::none_of(step.awaited, same))
        step.awaited.push_back({source, port, {std::max(place.line, 1), place.column}});
}

void awaitMentioned(Step& step, const Template& parts, const YamlNode& place)
{
    for (const auto& part : parts) {
        if (part.scope == "steps" || part.scope == "status")
            await(step, part.text, part.scope == "steps" ? part.fields.at(0) : "", place);
        step.readsRunState = step.readsRunState || (part.scope == "run" && part.text == "state");
    }
}

void awaitPlaceholders(Step& step, const YamlNode& node)
{
    for (const auto& item : node.items)
        awaitPlaceholders(step, item);
    for (const auto& entry : node.entries)
        awaitPlaceholders(step, entry.value);
    try {
        awaitMentioned(step, parseTemplate(node.text), node);
    } catch (const Error&) {
        // The reader of that field reports it.
        return;
    }
}

// Such a step could never run if a failure skipped it.
bool asksForFailure(const std::string& condition)
{
    static const QRegularExpression test(
        R"(\.state\s*(==\s*'(failed|rejected)'|!=\s*'succeeded')|('(failed|rejected)'\s*==|'succeeded'\s*!=)\s*(status|run)\.)");
    return test.match(QString::fromStdString(condition)).hasMatch() &&
           condition.find("!(") == std::string::npos;
}

void readCondition(StepFields& fields, Step& step)
{
    const YamlNode& written = fields.body()["if"];
    if (written.isNull())
        return;
    fields.attempt(written, "if", [&] {
        if (!written.isScalar())
            throw badInput(
                Tr::tr("`if` must be a condition such as params.size > 10, not %1.", describe(written)));
        const Template references = referencesIn(written.text);
        step.condition = written.text;
        awaitMentioned(step, references, written);
        if (fields.body()["always"].isNull() && asksForFailure(step.condition) &&
            std::ranges::any_of(
                references, [](const auto& part) { return part.scope == "status" || part.scope == "run"; })) {
            step.always = true;
            step.cache = step.cache && !fields.body()["cache"].isNull();
        }
        for (const auto& reference : references) {
            if (reference.scope != "steps" && reference.scope != "status" && reference.scope != "run")
                fields.parameters().valueOf({reference.scope, reference.text});
        }
        // As far as it goes before the run, a condition that cannot be evaluated is a mistake now.
        holds(written.text,
              [&](const TemplatePart& part) { return fields.parameters().valueOf(part)->toJson(); });
    });
}

void readItems(StepFields& fields, const Step& step, Group& group)
{
    const YamlNode& written = fields.body()["for_each"];
    group.loops = !written.isNull();
    if (!group.loops)
        return;
    fields.attempt(written, "for_each", [&] {
        if (const Template parts = parseTemplate(written.text);
            parts.size() == 1 && parts[0].scope == kGroupInputs) {
            if (!step.inputs.contains(parts[0].text))
                throw badInput(Tr::tr("The step has no input '%1'.", parts[0].text) +
                               suggestion(parts[0].text, keysOf(step.inputs)));
            if (step.inputs.contains(kItemInput))
                throw badInput(Tr::tr(
                    "Rename the input '%1': that is what the loop calls its current artifact.", kItemInput));
            group.listInput = parts[0].text;
            return;
        }
        const auto list = unpacked(std::make_shared<YamlNode>(fields.substituted(written)));
        const YamlNode& items = *list;
        if (!items.isList())
            throw badInput(Tr::tr("`for_each` must be a list, not %1.", describe(items)));
        if (items.items.size() > kMaxItems)
            throw badInput(
                Tr::tr("A loop may have %1 items at most; this one has %2.", kMaxItems, items.items.size()));
        group.items = items.toJson();
    });
}

} // namespace

const Option& parallelismOption()
{
    static const Option option{"parallelism",
                               OptionKind::Integer,
                               Tr::tr("The most iterations at a time; 0 for no limit."),
                               0,
                               false,
                               0,
                               kMaxItems};
    return option;
}

void readOrder(StepFields& fields, Step& step)
{
    if (fields.metUnknown()) {
        for (const auto& entry : fields.body().entries) {
            if (!contains(Strings{"steps", "description", "if"}, entry.key.text))
                awaitPlaceholders(step, entry.value);
        }
    }
    step.incomplete = fields.metUnknown();
    readCondition(fields, step);
    const YamlNode& after = fields.body()["after"];
    if (after.isNull())
        return;
    for (const auto& name : after.isList() ? after.items : std::vector{after}) {
        if (name.isScalar())
            await(step, name.text, {}, name);
        else
            fields.report(name, "after", Tr::tr("`after` must be a list of steps, not %1.", describe(name)));
    }
}

Group readGroupKeys(StepFields& fields, const Step& step)
{
    const YamlNode& body = fields.body();
    Group group;
    for (const auto* key : {"with", "steps", "outputs"})
        fields.expectMap(body[key], key);
    if (body["steps"].entries.empty())
        fields.report(body["steps"], "steps", Tr::tr("The group has no steps."));
    for (const auto& entry : body["with"].entries) {
        if (const auto fault = identifierFault(entry.key.text))
            fields.report(entry.key, "with", *fault);
        fields.attempt(entry.value, "with", [&] { fields.substituted(entry.value); });
    }
    for (const auto& [key, value, merged] : body["outputs"].entries) {
        if (const auto fault = identifierFault(key.text))
            fields.report(key, "outputs", *fault);
        group.outputs[key.text] = linkIn(value);
    }
    readItems(fields, step, group);
    group.parallelism = fields.options(body, {parallelismOption()}, {}).at("parallelism");
    return group;
}

} // namespace trainyard
