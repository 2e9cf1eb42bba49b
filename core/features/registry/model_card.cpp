#include "contract/run_labels.h"
#include "features/registry/model_archive.h"
#include "qt/tr.h"

#include <QDateTime>

namespace trainyard {
namespace {

// So that a user's words are not taken for Markdown or HTML.
std::string escaped(std::string_view text)
{
    std::string result;
    for (const char c : text) {
        if (std::string_view("\\`*[]<>|#&").find(c) != std::string_view::npos)
            result += '\\';
        result += c;
    }
    return result;
}

std::string cellOf(const Json& value)
{
    return value.is_null() ? "" : plainText(value);
}

// Nothing if there are no rows.
std::string section(const std::string& title, const Strings& header, const std::vector<Strings>& rows)
{
    if (rows.empty())
        return {};
    const auto line = [](Strings cells) {
        for (auto& cell : cells)
            cell = replaced(replaced(escaped(cell), "\n", " "), "\r", " ");
        return phrase("| %1 |\n", join(cells, " | "));
    };
    std::string text = phrase("\n## %1\n\n", title) + line(header) + line(Strings(header.size(), "---"));
    for (const auto& row : rows)
        text += line(row);
    return text;
}

std::string overview(const api::ModelVersion& version, const api::ModelSchema& schema)
{
    const api::SchemaTarget target = schema.target.value_or(api::SchemaTarget());
    Strings classes;
    for (const auto& label : target.classes)
        classes.push_back(plainText(label));
    const auto created = QDateTime::fromSecsSinceEpoch(static_cast<qint64>(version.created)).toUTC();
    std::vector<Strings> rows{{Tr::tr("Kind"), schema.kind.value_or("")},
                              {Tr::tr("Task"), schema.task.value_or("")},
                              {Tr::tr("Predicts"), cellOf(target.name)},
                              {Tr::tr("Classes"), shortened(join(classes), 1000)},
                              {Tr::tr("Threshold"), version.threshold ? Tr::tr("%1 above a probability of %2",
                                                                               version.threshold->positive,
                                                                               version.threshold->value)
                                                                      : ""},
                              {Tr::tr("Registered"), created.toString(Qt::ISODate).toStdString()},
                              {Tr::tr("By"), version.author},
                              {Tr::tr("Aliases when exported"), join(version.aliases)},
                              {Tr::tr("Labels"), join(tagLabels(version.labels))},
                              {Tr::tr("Digest"), version.digest}};
    std::erase_if(rows, [](const Strings& row) { return row[1].empty(); });
    return section(Tr::tr("Overview"), {"", ""}, rows);
}

std::string inputs(const api::ModelSchema& schema)
{
    std::vector<Strings> rows;
    std::vector<Strings> supplied;
    for (const auto& input : schema.inputs) {
        if (input.madeBy)
            supplied.push_back({cellOf(input.name), *input.madeBy});
        const auto& values = input.shape ? input.shape : input.categories;
        rows.push_back(
            {cellOf(input.name), cellOf(input.type), values ? shortened(cellOf(*values), 200) : ""});
    }
    std::vector<Strings> derived;
    for (const auto& [name, expression] : schema.derived)
        derived.push_back({name, expression});
    return section(Tr::tr("Inputs"), {Tr::tr("Name"), Tr::tr("Type"), Tr::tr("Known values or shape")},
                   rows) +
           section(Tr::tr("Inputs that the caller must compute and supply"),
                   {Tr::tr("Name"), Tr::tr("Made in training by")}, supplied) +
           section(Tr::tr("Columns that the model derives"), {Tr::tr("Name"), Tr::tr("Expression")}, derived);
}

std::string scores(const api::VersionDetails& details)
{
    const auto table = [](const std::string& title, const auto& scored) {
        std::vector<Strings> rows;
        for (const auto& [name, value] : scored.metrics)
            rows.push_back({name, roundedText(value)});
        if (scored.positive)
            rows.push_back({Tr::tr("Positive class"), *scored.positive});
        return section(title, {Tr::tr("Metric"), Tr::tr("Value")}, rows);
    };
    std::string text = table(Tr::tr("Metrics"), details.summary);
    for (std::size_t index = 1; index < details.evaluations.size(); ++index)
        text += table(Tr::tr("Evaluation %1", index + 1), details.evaluations[index]);
    return text;
}

std::string making(const api::Lineage& lineage)
{
    std::vector<Strings> files;
    std::vector<Strings> steps;
    for (auto step = lineage.rbegin(); step != lineage.rend(); ++step) {
        for (const auto& [option, digest] : step->files)
            files.push_back({fs::path(step->pathOf(option).value_or("")).filename(), digest});
        for (const auto& [path, digest] : step->code)
            files.push_back({path, split(digest, ' ').front()});
        Strings settings;
        const Json parameters = step->parameters ? *step->parameters : Json();
        for (const auto& [name, value] : parameters.items())
            settings.push_back(phrase("%1: %2", name, shortened(plainText(value), 200)));
        for (const auto& argument : step->command)
            settings.push_back(shortened(argument, 200));
        steps.push_back({step->step, step->uses, join(settings)});
    }
    return section(Tr::tr("Data and code"), {Tr::tr("File"), Tr::tr("Digest")}, files) +
           section(Tr::tr("Steps"), {Tr::tr("Step"), Tr::tr("Type"), Tr::tr("Settings")}, steps);
}

} // namespace

std::string modelCard(const api::VersionDetails& details, const api::Lineage& lineage, const Strings& leftOut)
{
    std::vector<Strings> lacking;
    for (const auto& path : leftOut)
        lacking.push_back({path});
    const api::ModelVersion& version = details.summary;
    return phrase("# %1\n%2", escaped(version.reference()),
                  version.description.empty() ? "" : phrase("\n%1\n", escaped(version.description))) +
           overview(version, details.schema) + inputs(details.schema) + scores(details) + making(lineage) +
           section(Tr::tr("Left out as credentials or data"), {Tr::tr("File")}, lacking);
}

} // namespace trainyard
