#include "features/tracking/mlflow_run_folder.h"

#include "base/text.h"

#include <charconv>

namespace trainyard {
namespace {

constexpr std::size_t kStoreBytesAtOnce = std::size_t{1} << 20U;

// meta.yaml is a flat mapping, and only its numbers are needed.
double numberInDescription(const std::string& description, const std::string& key)
{
    for (const auto& line : split(description, '\n')) {
        if (line.starts_with(key + ":"))
            return parseNumber(trimmed(std::string_view(line).substr(key.size() + 1))).value_or(0);
    }
    return 0;
}

// By their paths below `folder`, since a name with slashes makes subfolders.
std::map<std::string, fs::path> namedFilesBelow(const fs::path& folder)
{
    std::map<std::string, fs::path> files;
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error); entry != fs::end(entry);
         entry.increment(error)) {
        if (entry->is_regular_file(error))
            files.emplace(entry->path().lexically_relative(folder), entry->path());
    }
    return files;
}

} // namespace

std::optional<LoggedRun> MlflowRunFolder::read(bool scriptEnded)
{
    const std::string description = readRange(m_folder / "meta.yaml", 0, kStoreBytesAtOnce);
    const double status = numberInDescription(description, "status");
    // The file is empty for a moment whenever it is rewritten.
    if (status == 0)
        return std::nullopt;
    LoggedRun run{.id = m_folder.filename(),
                  .status = status == 3   ? "FINISHED"
                            : status == 4 ? "FAILED"
                            : status == 5 ? "KILLED"
                                          : "RUNNING",
                  .started = numberInDescription(description, "start_time") / 1000,
                  .ended = numberInDescription(description, "end_time") / 1000};
    const bool hasChanged = std::exchange(m_description, description) != description;
    const bool isOver = run.status != "RUNNING" || scriptEnded;
    // A store may hold thousands of finished runs, so those are looked into only once more, at the end.
    if (!std::exchange(m_more, false) && !hasChanged && isOver && !scriptEnded)
        return std::nullopt;

    for (const auto& [name, file] : namedFilesBelow(m_folder / "metrics"))
        readPoints(file, name, run);
    if (!m_reported && run.started < m_since && run.points.series.empty())
        return std::nullopt;
    for (const auto& [name, file] : namedFilesBelow(m_folder / "params")) {
        // An empty file may be about to get its value.
        if ((isOver || sizeOrZero(file) > 0) && m_knownParams.insert(name).second)
            run.params[name] = readRange(file, 0, kStoreBytesAtOnce);
    }
    if (std::exchange(m_reported, true) && !hasChanged && run.params.empty() && run.points.series.empty())
        return std::nullopt;
    run.name = readRange(m_folder / "tags" / "mlflow.runName", 0, kStoreBytesAtOnce);
    run.isChild = sizeOrZero(m_folder / "tags" / "mlflow.parentRunId") > 0;
    return run;
}

// A line is "MILLISECONDS VALUE STEP", and may go on with a dataset.
void MlflowRunFolder::readPoints(const fs::path& file, const std::string& name, LoggedRun& run)
{
    std::uint64_t& cursor = m_cursors[name];
    std::string text = readRange(file, cursor, kStoreBytesAtOnce);
    const bool isFull = text.size() == kStoreBytesAtOnce;
    text.resize(text.rfind('\n') + 1);
    m_more = m_more || (isFull && !text.empty());
    cursor += text.size();
    for (const auto& line : split(text, '\n')) {
        const Strings fields = split(line, ' ');
        double value = 0;
        if (fields.size() < 2 ||
            std::from_chars(fields[1].data(), fields[1].data() + fields[1].size(), value).ec != std::errc())
            continue;
        const double time = parseNumber(fields[0]).value_or(0) / 1000;
        if (std::max(run.started, time) >= m_since)
            run.points.add(name, {fields.size() > 2 ? parseInteger(fields[2]).value_or(0) : 0, time, value});
    }
}

} // namespace trainyard
