#include "features/tracking/feature.h"
#include "features/tracking/media_files.h"
#include "features/tracking/python_json.h"

#include <QByteArray>

namespace trainyard {
namespace {

constexpr int kMostMediaItems = 128;

api::MediaTable mediaTableOf(const Json& logged)
{
    constexpr std::size_t kMostRows = 1000;
    constexpr std::size_t kMostColumns = 200;
    constexpr std::size_t kLongestCell = 1000;
    const auto cellsOf = [](const Json& row) {
        Strings cells;
        for (const auto& cell : row) {
            if (cells.size() < kMostColumns)
                cells.push_back(cell.is_null() ? "" : shortened(plainText(cell), kLongestCell));
        }
        return cells;
    };
    const Json& rows = member(logged, "data");
    if (!rows.is_array())
        throw badInput("It is not a table in JSON.");
    api::MediaTable table{cellsOf(member(logged, "columns")), {}, std::ssize(rows)};
    for (std::size_t row = 0; row < std::min(rows.size(), kMostRows); ++row) {
        table.rows.push_back(cellsOf(rows[row]));
        table.rows.back().resize(table.columns.size());
    }
    return table;
}

api::MediaHistogram mediaHistogramOf(const Json& logged)
{
    const auto numbersOf = [&](const char* name) {
        std::vector<double> numbers;
        for (const auto& number : member(logged, name)) {
            if (!number.is_number())
                throw badInput("Its bins are not finite.");
            numbers.push_back(number.get<double>());
        }
        return numbers;
    };
    api::MediaHistogram histogram{numbersOf("edges"), numbersOf("counts")};
    if (histogram.edges.size() != histogram.counts.size() + 1)
        throw badInput("It has no bins.");
    return histogram;
}

api::MediaItem mediaItemView(const ArtifactStore& artifacts, const LoggedMedia& logged)
{
    constexpr std::size_t kLongestText = std::size_t{64} * 1024;
    constexpr std::size_t kLargestJson = std::size_t{64} << 20U;
    const auto head = [&](std::size_t bytes) {
        if (logged.digest.empty())
            return logged.content.substr(0, bytes);
        const fs::path file = artifacts.path(logged.digest);
        return readRange(file, 0, std::min<std::size_t>(bytes, sizeOrZero(file)));
    };
    const auto parsed = [&] {
        const std::string text = head(kLargestJson + 1);
        if (text.size() > kLargestJson)
            throw badInput(phrase("It has more than %1 MB.", kLargestJson >> 20U));
        return parsePythonJson(text);
    };
    api::MediaItem item{logged.caption, logged.digest,
                        QByteArray::fromStdString(logged.content).toBase64().toStdString()};
    try {
        if (logged.kind == api::MediaKind::Text)
            item.text = shortened(head(kLongestText + 1), kLongestText);
        else if (logged.kind == api::MediaKind::Table)
            item.table = mediaTableOf(parsed());
        else if (logged.kind == api::MediaKind::Histogram)
            item.histogram = mediaHistogramOf(parsed());
    } catch (const Error& error) {
        item.fault = std::string(error.what());
    }
    return item;
}

std::vector<api::MediaSeries> listMedia(const Workspace& workspace, const api::RunRef& asked)
{
    Reader reader(workspace);
    std::vector<api::MediaSeries> all;
    for (const auto& step : reader.runs.steps(reader.runs.run(asked.run).id)) {
        const std::int64_t working = reader.runs.originOf(step).id;
        std::map<std::pair<std::string, api::MediaKind>, std::set<std::int64_t>> found;
        for (const auto& series : MediaStore(reader.database).seriesOf(working))
            found[{series.name, series.kind}].insert(series.at.begin(), series.at.end());
        for (const auto& item : mediaAmongFiles(reader, working))
            found[{item.name, item.kind}].insert(item.at);
        for (const auto& [key, at] : found)
            all.push_back({step.name, key.first, key.second, std::vector(at.begin(), at.end())});
    }
    return all;
}

api::MediaItems readMedia(const Workspace& workspace, const api::ReadMedia& asked)
{
    Reader reader(workspace);
    const std::int64_t step = reader.workingStep(asked.run, asked.step).id;
    const std::int64_t latest = asked.at.value_or(INT64_MAX);
    MediaStore::Items found =
        MediaStore(reader.database).items(step, asked.name, asked.kind, latest, kMostMediaItems);
    for (auto& file : mediaAmongFiles(reader, step)) {
        if (file.name != asked.name || file.kind != asked.kind || file.at > latest)
            continue;
        if (!found.last.empty() && found.last.back().at < file.at)
            found = {};
        if (found.last.empty() || found.last.back().at == file.at) {
            found.last.push_back(std::move(file));
            ++found.total;
        }
    }
    api::MediaItems answer{.total = found.total};
    for (const auto& item :
         std::span(found.last).last(std::min<std::size_t>(found.last.size(), kMostMediaItems))) {
        answer.at = item.at;
        answer.items.push_back(mediaItemView(reader.artifacts, item));
    }
    return answer;
}

} // namespace

Routes mediaRoutes(const Workspace& workspace)
{
    return {
        serve(api::listMedia, listMedia, workspace),
        serve(api::readMedia, readMedia, workspace),
    };
}

} // namespace trainyard
