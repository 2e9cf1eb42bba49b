#include "workers/evaluation/stored_comparison.h"

#include "workers/evaluation/evaluation_files.h"
#include "workers/evaluation/row_identity.h"

namespace trainyard {
namespace {

constexpr auto kSummaryFile = "summary.json";
constexpr auto kRowsFile = "rows.parquet";

} // namespace

void StoredComparison::write(const fs::path& folder) const
{
    writeFile(folder / kSummaryFile, jsonText(summary));
    if (versions.empty())
        return;
    for (std::size_t version = 0; version < versions.size(); ++version)
        writePredictions(folder / toText(version), versions[version], {{"input", tables[version]}});
    ParquetWriter writer(folder / kRowsFile);
    writer.append({{"row", rows}, {"unit", std::vector<std::int64_t>(units.begin(), units.end())}});
    writer.close();
}

StoredComparison StoredComparison::read(const WorkerJob& job)
{
    const fs::path folder = job.inputs.at("comparison").path;
    const JobInput file{folder / kRowsFile};
    const Numbers rows = readNumbers(file, "row");
    const Numbers units = readNumbers(file, "unit");
    StoredComparison stored{parseJson(readFile(folder / kSummaryFile), kSummaryFile),
                            {rows.begin(), rows.end()},
                            {units.begin(), units.end()}};
    for (std::size_t version = 0; version < stored.summary.at("versions").size(); ++version) {
        const fs::path own = folder / toText(version);
        stored.versions.push_back(readPredictions(own));
        stored.tables.push_back(parseJson(readFile(own / kEvaluationFile), kEvaluationFile).at("input"));
    }
    return stored;
}

std::size_t StoredComparison::chosenVersion(const WorkerJob& job) const
{
    const auto version = job.with.value("version", std::min<std::size_t>(1, versions.size() - 1));
    if (version >= versions.size())
        throw badInput(phrase("`version` must be from 0 to %1.", versions.size() - 1));
    return version;
}

std::string StoredComparison::requireMetric(const std::string& name) const
{
    if (name.empty())
        return summary.at("metric");
    for (std::size_t version = 0; version < versions.size(); ++version) {
        const Strings names = metricNames(versions[version]);
        if (!contains(names, name))
            throw badInput(phrase("%1 has no metric '%2'.%3",
                                  plainText(summary.at("versions")[version].at("reference")), shortened(name),
                                  suggestion(name, names)));
    }
    return name;
}

std::vector<Slice> StoredComparison::slicesOf(const WorkerJob& job, const std::string& column) const
{
    if (!job.inputs.contains("table"))
        throw badInput("The table of these evaluations is not in this workspace, so it cannot be sliced.");
    const JobInput& table = job.inputs.at("table");
    const auto [name, type] = readHeader(table).requireColumn(column, "a slice");
    if (type.empty() || type == "bytes")
        throw badInput(
            phrase("Column '%1' holds neither numbers, text nor dates, so it cannot be sliced.", name));
    const Places places(rows.begin(), rows.end());
    const Labels texts = picked(readLabels(table, name), places);
    if (type == "text")
        return sliceTexts(name, texts);
    const Numbers values = picked(readNumbers(table, name), places);
    return sliceNumbers(name, values, [&, isFraction = type == "number"](std::size_t place) {
        return isFraction ? roundedText(values[place]) : texts[place].value_or("");
    });
}

} // namespace trainyard
