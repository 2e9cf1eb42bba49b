// Joins late labels to the logged requests, and reads them back as a table.
#include "model_format/dates.h"
#include "protocol/capped_log.h"
#include "workers/serving/answers.h"
#include "workers/serving/jobs.h"
#include "workers/serving/labelled_rows.h"
#include "workers/serving/row_reader.h"

#include <set>

namespace trainyard {
namespace {

using RequestsById = std::map<std::string, std::vector<Json>>;

// Only the lines that have one of the ids are parsed.
RequestsById loggedRequestsOf(const EndpointConfig& config, const Json& labels)
{
    constexpr std::string_view kBefore = R"("id":)";
    std::set<std::string, std::less<>> wanted;
    for (const auto& label : labels)
        wanted.insert(jsonText(label.at("id")));
    RequestsById requests;
    CappedLog(fs::path(config.folder) / kRequestLogFile)
        .forEach([&](const Json& entry) { requests[entry.at("id")].push_back(entry); },
                 [&](std::string_view line) {
                     const std::string_view rest =
                         line.substr(std::min(line.find(kBefore) + kBefore.size(), line.size()));
                     return wanted.contains(rest.substr(0, rest.find(R"(,"model":)")));
                 });
    return requests;
}

// The seconds that a label's `time` covers: a day in UTC, or the second that it names.
std::optional<std::pair<double, double>> periodIn(const Json& time)
{
    const std::string text = plainText(time);
    if (const auto seconds = parseNumber(text))
        return std::pair(std::floor(*seconds), std::floor(*seconds) + 1);
    const auto date = scanDate(text);
    const auto micros = date ? date->under({}) : std::nullopt;
    if (!date || !micros)
        return std::nullopt;
    const double start = std::floor(static_cast<double>(*micros) / 1e6);
    return std::pair(start, start + (date->hasTime ? 1 : 86'400));
}

class LabelJoiner {
public:
    LabelJoiner(const EndpointConfig& config, const Json& labels, double time)
        : m_requests(loggedRequestsOf(config, labels)), m_time(time)
    {
        if (!config.hasOwnServer()) {
            m_reader.emplace(config.models.at(0), config.contract);
            m_codec.emplace(m_reader->manifest().target.asFeature());
        }
        std::map<std::tuple<double, std::string, std::size_t>, std::vector<LabelledRow>> byRow;
        for (const auto& label : labels) {
            if (auto row = join(label))
                byRow[{row->time, row->id, row->row}].push_back(std::move(*row));
        }
        for (auto& [key, same] : byRow) {
            if (std::ranges::count(same, same.front().label, &LabelledRow::label) == std::ssize(same))
                rows.push_back(std::move(same.front()));
            else
                refuse("ambiguous", same.front().id, "these labels give its row different values");
        }
        report["labels"] = rows.size();
    }

    std::vector<LabelledRow> rows;
    Json report = {{"unknown", 0}, {"ambiguous", 0}, {"invalid", 0}, {"examples", Json::array()}};

private:
    std::nullopt_t refuse(const char* kind, const std::string& id, const std::string& why)
    {
        constexpr int kExamplesOfEach = 3;
        report[kind] = report.at(kind).get<int>() + 1;
        if (report.at(kind) <= kExamplesOfEach)
            report["examples"].push_back(phrase("id '%1': %2.", shortened(id), why));
        return std::nullopt;
    }

    // As the endpoint spells it.
    std::optional<std::string> valueOf(const std::string& label) const
    {
        if (!m_codec || !m_reader)
            return label;
        try {
            const double meaning = m_codec->ofText(label);
            if (!std::isfinite(meaning) || (m_codec->feature().categorical && meaning == kUnseen))
                return std::nullopt;
            return m_codec->feature().categorical ? m_reader->answerFor(static_cast<std::size_t>(meaning))
                                                  : numberText(meaning);
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    std::optional<LabelledRow> join(const Json& label)
    {
        const std::string id = label.at("id");
        std::vector<const Json*> candidates;
        const auto period = periodIn(member(label, "time"));
        if (!member(label, "time").is_null() && !period)
            return refuse("invalid", id, phrase("'%1' is no time", shortened(plainText(label.at("time")))));
        for (const auto& request : m_requests[id]) {
            if (!period || (request.at("time") >= period->first && request.at("time") < period->second))
                candidates.push_back(&request);
        }
        if (candidates.empty())
            return refuse("unknown", id,
                          period ? "no logged request has it at that time" : "no logged request has it");
        const Json& request = *candidates.back();
        const Json& instances = request.at("request").at("instances");
        // A client that tries again sends the same rows under the same id.
        if (std::ranges::any_of(candidates, [&](const Json* other) {
                return other->at("request").at("instances") != instances;
            }))
            return refuse("ambiguous", id,
                          phrase("%1 different requests have it. Give each label the `time` of its own",
                                 candidates.size()));
        if (member(label, "row").is_null() && instances.size() > 1)
            return refuse(
                "ambiguous", id,
                phrase("its request has %1 rows. Give each label its `row`, from 0", instances.size()));
        const std::size_t row = member(label, "row").is_null() ? 0 : label.at("row").get<std::size_t>();
        if (row >= std::min(instances.size(), request.at("predictions").size()))
            return refuse("unknown", id, phrase("its request has no row %1", row));
        const auto value = valueOf(label.at("label"));
        if (!value)
            return refuse("invalid", id,
                          phrase("'%1' is not %2", shortened(plainText(label.at("label"))), expected()));
        return LabelledRow{id,
                           row,
                           request.at("time"),
                           m_time,
                           versionOfEntry(request),
                           jsonText(m_reader ? m_reader->byName(instances[row]) : instances[row]),
                           request.at("predictions").at(row),
                           *value};
    }

    std::string expected() const
    {
        const Strings classes = m_reader ? m_reader->contract().classes : Strings();
        return classes.empty() ? "a number"
                               : "one of the classes " + shortened(trainyard::join(classes), 100);
    }

    RequestsById m_requests;
    double m_time;
    std::optional<RowReader> m_reader;
    std::optional<ValueCodec> m_codec;
};

std::string csvLine(const Strings& cells)
{
    Strings quoted;
    for (const auto& cell : cells)
        quoted.push_back(cell.empty() ? "" : '"' + replaced(cell, "\"", "\"\"") + '"');
    return join(quoted, ",") + "\n";
}

// By name, with a list's values named by their places.
Json fieldsOf(const LabelledRow& row)
{
    const Json instance = Json::parse(row.instance);
    Json fields = Json::object();
    for (const auto& field : instance.items())
        fields[instance.is_object() ? field.key() : "value" + field.key()] = field.value();
    return fields;
}

} // namespace

void joinLabels(const WorkerJob& job)
{
    const auto config = job.option("config").get<EndpointConfig>();
    const LabelJoiner joiner(config, job.option("labels"), job.option("now"));
    appendLabelledRows(config, joiner.rows);
    writeFile(job.outputs.at("json"), jsonText(joiner.report));
}

void writeLabelledRows(const WorkerJob& job)
{
    const auto config = job.option("config").get<EndpointConfig>();
    if (!member(config.contract, "image").empty())
        throw badInput("The requests of this endpoint are images, which cannot be read back as a table.");
    const auto rows = readLabelledRows(config);
    if (rows.empty())
        throw badInput(phrase("The endpoint '%1' has no labelled requests yet.", config.name));

    Strings names;
    for (const auto& field : member(config.contract, "fields"))
        names.push_back(field.at("name"));
    std::set<std::string> known(names.begin(), names.end());
    for (const auto& row : rows) {
        for (const Json fields = fieldsOf(row); const auto& field : fields.items()) {
            if (known.insert(field.key()).second)
                names.push_back(field.key());
        }
    }
    Strings header = names;
    const std::string target = config.contract.is_null() ? "" : plainText(config.contract.at("target"));
    header.push_back(target.empty() ? "label" : target);
    const bool details = job.option("details") == true;
    if (details)
        header.insert(header.end(),
                      {"request_id", "request_row", "request_time", "answered_by", "prediction"});

    std::string text = csvLine(header);
    for (const auto& row : rows) {
        const Json fields = fieldsOf(row);
        Strings cells;
        for (const auto& name : names)
            cells.push_back(member(fields, name).is_null() ? "" : plainText(fields.at(name)));
        cells.push_back(row.label);
        if (details)
            cells.insert(cells.end(), {row.id, toText(row.row), toText(static_cast<std::int64_t>(row.time)),
                                       row.model, plainText(answerIn(row.prediction))});
        text += csvLine(cells);
    }
    writeFile(job.outputs.at("csv"), text);
    writeFile(job.outputs.at("json"), jsonText({{"rows", rows.size()}}));
}

} // namespace trainyard
