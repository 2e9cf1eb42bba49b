#include "tuning/dimension_editor.h"

#include "pipeline/tuning/tune_options.h"

#include <algorithm>

namespace trainyard {
namespace {

YamlNode rangeOf(double least, double most, bool logarithmic = false)
{
    YamlEntries entries{{"min", yamlPlain(roundedText(least, 12))},
                        {"max", yamlPlain(roundedText(most, 12))}};
    if (logarithmic)
        entries.emplace_back("scale", yamlText("log"));
    return yamlMap(entries, true);
}

bool takesRange(const std::string& type)
{
    return type == "double" || type == "integer";
}

} // namespace

YamlNode startingDimension(const Option* option)
{
    if (!option)
        return rangeOf(0, 1);
    const double usual = option->fallback.is_number() ? option->fallback.get<double>() : 0;
    const double least = option->least.value_or(0);
    const double most = option->most.value_or(HUGE_VAL);
    switch (option->kind) {
    case OptionKind::Boolean:
        return yamlFrom({false, true});
    case OptionKind::Choice:
        return yamlFrom(option->choices);
    case OptionKind::Integer:
        return rangeOf(std::max(least, std::floor(usual / 2)), std::min(most, std::max(10.0, 2 * usual)));
    case OptionKind::Number:
        if (usual > 0 && usual < most / 2)
            return rangeOf(usual / 10, std::min(most, usual * 10), true);
        return usual > 0 ? rangeOf(usual / 2, most) : rangeOf(least, std::min(most, 0.5));
    case OptionKind::Integers:
        if (option->name == "hidden")
            return yamlFrom(Json::parse("[[32], [64, 32], [256, 128]]"));
        [[fallthrough]];
    default:
        return option->fallback.is_null() ? yamlList({}) : yamlList({yamlFrom(option->fallback)});
    }
}

DimensionEditor::DimensionEditor(const std::string& name, const Option* option,
                                 std::function<void(const YamlNode&)> edited)
    : m_name(name), m_option(option), m_edited(std::move(edited))
{
    const auto hinted = [](const char* key, const QString& hint, const QString& help = {}) {
        return Option{.name = key, .help = help.toStdString(), .fallback = hint.toStdString()};
    };
    QLabel* title = makeLabel(qs(name));
    title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    title->setToolTip(plainTip(qs(name)));
    TuneField* type = addField({.name = "type", .choices = dimensionKindNames()}, FieldForm::Plain);
    type->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    type->setFixedWidth(104);
    auto* remove = makeIconButton("close", tr("Do not tune %1").arg(qs(name)), [this] { m_edited({}); });
    remove->setToolTip(plainTip(remove->toolTip()));
    m_range = makeRow(
        {addField(hinted("min", tr("min"), tr("The least value.")), FieldForm::Plain),
         addField(hinted("max", tr("max"), tr("The greatest value.")), FieldForm::Plain),
         addField({.name = "scale", .fallback = "linear", .choices = {"linear", "log"}}, FieldForm::Plain)},
        0, 4);
    fillWith(this, makeColumn({makeRow({title, type, remove}, 0, 4), m_range,
                               addField(hinted("values", tr("values, with commas")), FieldForm::CommaList),
                               addField(hinted("points", tr("number of grid points"),
                                               tr("Reduces the range to this many evenly spaced values.")),
                                        FieldForm::Plain),
                               m_problems},
                              0, 4));
    setFocusProxy(type);
}

TuneField* DimensionEditor::addField(const Option& key, FieldForm form)
{
    const std::map<std::string, QString> names = {{"type", tr("%1 type")},     {"min", tr("%1 min")},
                                                  {"max", tr("%1 max")},       {"scale", tr("%1 scale")},
                                                  {"values", tr("%1 values")}, {"points", tr("%1 points")}};
    return m_fields[key.name] = new TuneField(
               names.at(key.name).arg(qs(m_name)), key, form, [this, name = key.name](const YamlNode& value) {
                   m_edited(name == "type" ? retyped(value) : with(name, value));
               });
}

YamlNode DimensionEditor::with(const std::string& key, const YamlNode& value) const
{
    YamlNode changed = m_written;
    const auto found =
        std::ranges::find(changed.entries, key, [](const YamlEntry& entry) { return entry.key.text; });
    if (found == changed.entries.end())
        changed.entries.push_back({yamlText(key), value});
    else
        found->value = value;
    std::erase_if(changed.entries, [](const YamlEntry& entry) { return entry.value.isNull(); });
    return changed;
}

// A range's ends become a list's values, and the other way round.
YamlNode DimensionEditor::retyped(const YamlNode& type) const
{
    const YamlNode& values = m_written["values"];
    if (takesRange(type.text) && values.isNull())
        return with("type", type);
    if (!takesRange(type.text)) {
        std::vector<YamlNode> ends{m_written["min"], m_written["max"]};
        std::erase_if(ends, [](const YamlNode& end) { return end.isNull(); });
        return yamlMap({{"type", type}, {"values", values.isNull() ? yamlList(ends) : values}}, true);
    }
    if (values.items.empty())
        return yamlMap({{"type", type}}, true);
    return yamlMap({{"type", type}, {"min", values.items.front()}, {"max", values.items.back()}}, true);
}

void DimensionEditor::present(const YamlNode& written, bool inGrid, const QString& problems)
{
    m_written = written.isMap() ? written : yamlMap({{"values", written}}, true);
    const YamlNode type =
        m_written["type"].isNull()
            ? yamlText(dimensionKindNames().at(static_cast<std::size_t>(impliedKind(written, m_option))))
            : m_written["type"];
    for (const auto& [key, field] : m_fields)
        field->present(key == "type" ? type : m_written[key]);
    const bool isRange = takesRange(lowered(type.text));
    m_range->setVisible(isRange);
    m_fields.at("values")->setVisible(!isRange);
    m_fields.at("points")->setVisible(isRange && (inGrid || !m_written["points"].isNull()));
    m_problems->setText(problems);
    m_problems->setVisible(!problems.isEmpty());
}

void DimensionEditor::commit()
{
    for (const auto& field : m_fields)
        field.second->commit();
}

} // namespace trainyard
