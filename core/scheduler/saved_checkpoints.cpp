#include "scheduler/saved_checkpoints.h"

#include "base/clock.h"
#include "protocol/trainer_orders.h"
#include "scheduler/kept_files.h"

#include <QRegularExpression>

#include <sys/stat.h>

namespace trainyard {
namespace {

constexpr std::string_view kCheckpointListing = "AIP_CHECKPOINT_DIR/";

std::optional<std::int64_t> trainerStepIn(const std::string& path)
{
    return parseInteger(split(trainerCheckpointOf(path).stem().native(), '-').back());
}

std::map<std::string, fs::path> filesLeftBy(const Storage& storage, const StepRecord& step)
{
    auto folders = keptFoldersOf(storage.workspace, step);
    // Trainers such as that of Transformers write their checkpoints into their output.
    for (const auto& [port, output] : step.uses == "command" ? step.outputs : Artifacts()) {
        if (const fs::path stored = storage.artifacts.path(output.digest); fs::is_directory(stored))
            folders.push_back({fs::path("declared-outputs") / port, stored});
    }
    return keptFilesIn(folders);
}

} // namespace

fs::path trainerCheckpointOf(const fs::path& file)
{
    const fs::path checkpoint = file.extension() == kCheckpointEnding ? file : file.parent_path();
    return checkpoint.extension() == kCheckpointEnding ? checkpoint : fs::path();
}

bool looksLikeCheckpoint(const std::string& path)
{
    static const QRegularExpression signs(
        R"((checkpoint|ckpt|snapshot|(^|[/_-])state[._-]|\.(pth?|pth\.tar|safetensors|keras|h5|hdf5|msgpack)$))",
        QRegularExpression::CaseInsensitiveOption);
    return path.find(".ipynb_checkpoints") == std::string::npos && !path.ends_with(".tmp") &&
           path.find("tfevents") == std::string::npos && signs.match(QString::fromStdString(path)).hasMatch();
}

std::optional<std::int64_t> checkpointNumberIn(const std::string& path)
{
    // The first that matches counts. The 1 in model-00001-of-00002.safetensors numbers a shard.
    static const std::array patterns{
        QRegularExpression(R"((?:step|iter|iteration)[-_=]?(\d{1,18})(?!\d))"),
        QRegularExpression(
            R"((?:checkpoint|ckpt|epoch|snapshot|state|model|weights)[-_=.]?(\d{1,18})(?!\d|-of-))"),
        QRegularExpression(R"((?:checkpoint|ckpt)[^/]*/(\d{1,18})(?:[./]|$))")};
    const QString text = QString::fromStdString(path).toLower();
    for (const auto& pattern : patterns) {
        if (const auto match = pattern.match(text); match.hasMatch())
            return match.captured(1).toLongLong();
    }
    return std::nullopt;
}

std::vector<CheckpointFiles> savedCheckpointsOf(const Storage& storage, const StepRecord& step)
{
    if (!mayHaveCheckpoints(step.uses))
        return {};
    const bool builtIn = trainsNetwork(step.uses);
    std::map<std::int64_t, CheckpointFiles> byNumber;
    for (const auto& [path, location] : filesLeftBy(storage, step)) {
        const auto number = builtIn ? trainerStepIn(path) : checkpointNumberIn(path);
        struct stat status{};
        if (!(builtIn ? number.has_value()
                      : path.starts_with(kCheckpointListing) || looksLikeCheckpoint(path)) ||
            ::lstat(location.c_str(), &status) != 0 || !S_ISREG(status.st_mode))
            continue;
        auto& [summary, files] = byNumber[number.value_or(INT64_MAX)];
        // A fork's trainer may have saved again at the step that it began with.
        if (builtIn && !files.empty() &&
            trainerCheckpointOf(files.begin()->first) != trainerCheckpointOf(path))
            continue;
        files[path] = location;
        summary.number = number;
        summary.size += static_cast<std::uint64_t>(status.st_size);
        summary.time = std::max(summary.time, static_cast<double>(status.st_mtim.tv_sec) +
                                                  static_cast<double>(status.st_mtim.tv_nsec) / 1e9);
    }
    std::vector<CheckpointFiles> found;
    found.reserve(byNumber.size());
    for (auto& entry : byNumber)
        found.push_back(std::move(entry.second));
    return found;
}

std::vector<CheckpointFiles> settledCheckpointsOf(const Storage& storage, const StepRecord& step)
{
    constexpr double kSecondsToSettle = 2;
    auto found = savedCheckpointsOf(storage, step);
    if (step.state == State::Running && !trainsNetwork(step.uses))
        std::erase_if(found,
                      [](const CheckpointFiles& one) { return one.summary.time > now() - kSecondsToSettle; });
    return found;
}

} // namespace trainyard
