#include "contract/model_reference.h"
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

std::string overview(const Json& version)
{
    const Json& schema = version.at("schema");
    const Json& target = member(schema, "target");
    Strings classes;
    for (const auto& label : member(target, "classes"))
        classes.push_back(plainText(label));
    const auto created = QDateTime::fromSecsSinceEpoch(version.at("created").get<qint64>()).toUTC();
    std::vector<Strings> rows{{Tr::tr("Kind"), cellOf(member(schema, "kind"))},
                              {Tr::tr("Task"), cellOf(member(schema, "task"))},
                              {Tr::tr("Predicts"), cellOf(member(target, "name"))},
                              {Tr::tr("Classes"), shortened(join(classes), 1000)},
                              {Tr::tr("Registered"), created.toString(Qt::ISODate).toStdString()},
                              {Tr::tr("By"), version.at("author")},
                              {Tr::tr("Aliases when exported"), join(version.at("aliases"))},
                              {Tr::tr("Labels"), join(tagLabels(version.at("labels")))},
                              {Tr::tr("Digest"), version.at("digest")}};
    std::erase_if(rows, [](const Strings& row) { return row[1].empty(); });
    return section(Tr::tr("Overview"), {"", ""}, rows);
}

std::string inputs(const Json& version)
{
    std::vector<Strings> rows;
    for (const auto& input : version.at("schema").at("inputs"))
        rows.push_back(
            {cellOf(input.at("name")), cellOf(input.at("type")),
             shortened(cellOf(member(input, input.contains("shape") ? "shape" : "categories")), 200)});
    return section(Tr::tr("Inputs"), {Tr::tr("Name"), Tr::tr("Type"), Tr::tr("Known values or shape")}, rows);
}

std::string scores(const Json& version)
{
    const auto table = [](const std::string& title, const Json& scored) {
        std::vector<Strings> rows;
        for (const auto& [name, value] : scored.at("metrics").items())
            rows.push_back({name, roundedText(decodeNumber(value))});
        if (const Json& positive = member(scored, "positive"); positive.is_string())
            rows.push_back({Tr::tr("Positive class"), cellOf(positive)});
        return section(title, {Tr::tr("Metric"), Tr::tr("Value")}, rows);
    };
    std::string text = table(Tr::tr("Metrics"), version);
    const Json& evaluations = version.at("evaluations");
    for (std::size_t index = 1; index < evaluations.size(); ++index)
        text += table(Tr::tr("Evaluation %1", index + 1), evaluations[index]);
    return text;
}

std::string making(const Json& lineage)
{
    std::vector<Strings> files;
    std::vector<Strings> steps;
    for (auto step = lineage.rbegin(); step != lineage.rend(); ++step) {
        for (const auto& [option, digest] : member(*step, "files").items())
            files.push_back(
                {fs::path(cellOf(member(member(*step, "paths"), option))).filename(), cellOf(digest)});
        for (const auto& [path, digest] : member(*step, "code").items())
            files.push_back({path, split(cellOf(digest), ' ').front()});
        Strings settings;
        for (const auto& [name, value] : member(*step, "parameters").items())
            settings.push_back(phrase("%1: %2", name, shortened(plainText(value), 200)));
        for (const auto& argument : member(*step, "command"))
            settings.push_back(shortened(plainText(argument), 200));
        steps.push_back({cellOf(member(*step, "step")), cellOf(member(*step, "uses")), join(settings)});
    }
    return section(Tr::tr("Data and code"), {Tr::tr("File"), Tr::tr("Digest")}, files) +
           section(Tr::tr("Steps"), {Tr::tr("Step"), Tr::tr("Type"), Tr::tr("Settings")}, steps);
}

} // namespace

std::string modelCard(const Json& version, const Json& lineage, const Strings& leftOut)
{
    std::vector<Strings> lacking;
    for (const auto& path : leftOut)
        lacking.push_back({path});
    const std::string description = version.at("description");
    return phrase("# %1\n%2", escaped(referenceOf(version)),
                  description.empty() ? "" : phrase("\n%1\n", escaped(description))) +
           overview(version) + inputs(version) + scores(version) + making(lineage) +
           section(Tr::tr("Left out as credentials or data"), {Tr::tr("File")}, lacking);
}

} // namespace trainyard
