#include "workers/training/checkpoints.h"

#include "base/process.h"
#include "protocol/trainer_orders.h"
#include "workers/training/checkpoint_history.h"

#include <arrow/util/crc32.h>

#include <set>

namespace trainyard {
namespace {

// The first has no loss scale, and all weights among the best ones.
constexpr std::array kFormats = {"trainyard checkpoint 1", "trainyard checkpoint 2"};
constexpr std::string_view kWeights = "weights/";
constexpr std::string_view kBestWeights = "best/";
constexpr std::size_t kNumberLength = 12;

std::string padded(std::int64_t number)
{
    const std::string digits = toText(number);
    return std::string(kNumberLength - std::min(digits.size(), kNumberLength), '0') + digits;
}

std::string checksumOf(std::string_view bytes)
{
    return padded(arrow::internal::crc32(0, bytes.data(), bytes.size()));
}

std::string identityOf(const WorkerJob& job, const ModelManifest& manifest)
{
    Json identity = {{"uses", job.uses}, {"with", job.with}};
    identity["with"].erase("checkpoint_every");
    for (const auto* sources : {&job.inputs, &job.files}) {
        for (const auto& [name, source] : *sources)
            identity["sources"][name] = {source.digest, sizeOrZero(source.path)};
    }
    // Checkpoints without these come from weights for all the columns, and for the classes in their sorted
    // order.
    if (!manifest.leftOut.empty())
        identity["left_out"] = manifest.leftOut;
    const Strings& classes = manifest.target.classes;
    const auto order = [](const std::string& name) { return std::pair(parseNumber(name), name); };
    if (job.option("positive").is_null() && classes.size() == 2 && order(classes[1]) < order(classes[0]))
        identity["positive"] = classes[1];
    return jsonText(identity);
}

// A safetensors file, and then its checksum.
void encode(const Checkpoint& checkpoint, const std::string& job, const ByteSink& sink)
{
    const Progress& progress = checkpoint.progress;
    const Json counters = {{"steps", progress.steps},
                           {"epochs", progress.epochs},
                           {"epoch_loss", progress.epochLoss},
                           {"best_loss", encodeNumber(progress.stopping.bestLoss)},
                           {"best_epoch", progress.stopping.bestAt}};
    Safetensors file{{{"optimiser", checkpoint.optimiserState}},
                     {{"format", kFormats.back()}, {"job", job}, {"progress", jsonText(counters)}}};
    for (const auto& [name, tensor] : checkpoint.weights)
        file.tensors[std::string(kWeights) + name] = tensor;
    for (const auto& [name, tensor] : progress.bestWeights)
        file.tensors[std::string(kBestWeights) + name] = tensor;
    if (checkpoint.lossScale.defined())
        file.tensors["loss_scale"] = checkpoint.lossScale;
    std::uint32_t checksum = 0;
    file.encode([&](std::string_view bytes) {
        checksum = arrow::internal::crc32(checksum, bytes.data(), bytes.size());
        sink(bytes);
    });
    sink(padded(checksum));
}

// An empty `job` stands for any.
Checkpoint decode(std::string_view bytes, const std::string& job)
{
    const auto content = bytes.substr(0, bytes.size() - std::min(bytes.size(), kNumberLength));
    if (bytes.substr(content.size()) != checksumOf(content))
        throw badInput("It is truncated or damaged.");
    Safetensors file = Safetensors::decode(content, "It");
    if (!contains(kFormats, file.metadata["format"]) || (!job.empty() && file.metadata["job"] != job))
        throw badInput("It was written by another job, or by another version of Trainyard.");
    const Json counters = Json::parse(file.metadata.at("progress"));
    Checkpoint checkpoint{.progress = {counters.at("steps"),
                                       counters.at("epochs"),
                                       counters.at("epoch_loss"),
                                       {decodeNumber(counters.at("best_loss")), counters.at("best_epoch")}},
                          .optimiserState = file.tensors.at("optimiser"),
                          .lossScale = file.tensors["loss_scale"]};
    for (const auto& [name, tensor] : file.tensors) {
        if (name.starts_with(kWeights))
            checkpoint.weights[name.substr(kWeights.size())] = tensor;
        else if (name.starts_with(kBestWeights))
            checkpoint.progress.bestWeights[name.substr(kBestWeights.size())] = tensor;
    }
    return checkpoint;
}

} // namespace

CheckpointStore::CheckpointStore(const WorkerJob& job, const ModelManifest& manifest)
    : m_folder(environmentValue("AIP_CHECKPOINT_DIR")),
      m_job(identityOf(job, manifest)),
      m_prefix(checksumOf(m_job) + "-")
{
}

bool CheckpointStore::isAvailable()
{
    return !environmentValue("AIP_CHECKPOINT_DIR").empty();
}

bool CheckpointStore::keepsHistory()
{
    return environmentValue(kKeepHistoryVariable) == "1";
}

std::optional<Checkpoint> CheckpointStore::newest(bool warns)
{
    std::set<fs::path, std::greater<>> own;
    fs::path parent;
    bool hasOthers = false;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(m_folder, absent)) {
        if (entry.path().filename().native().starts_with(m_prefix))
            own.insert(entry.path());
        else if (entry.path().filename().native().starts_with(kParentCheckpointPrefix))
            parent = entry.path();
        else if (entry.path().extension() == kCheckpointEnding)
            hasOthers = true;
    }
    for (const auto& path : own) {
        try {
            Checkpoint checkpoint = decode(readFile(path), m_job);
            m_lastWhole = path;
            return checkpoint;
        } catch (const Error& error) {
            if (warns)
                logWarning(phrase("The checkpoint %1 is passed over. %2", path.filename(), error.what()));
        }
    }
    if (!parent.empty())
        return decode(readFile(parent), {});
    if (warns && hasOthers)
        logLine("There are checkpoints for other inputs or options, which are not used.");
    return std::nullopt;
}

void CheckpointStore::save(Checkpoint checkpoint)
{
    awaitSaved();
    m_saving = std::async(std::launch::async, [this, own = std::move(checkpoint)] { write(own); });
}

void CheckpointStore::awaitSaved()
{
    if (m_saving.valid())
        m_saving.get();
}

void CheckpointStore::write(const Checkpoint& checkpoint)
{
    const fs::path path = m_folder / (m_prefix + padded(checkpoint.progress.steps) + kCheckpointEnding);
    fs::create_directories(m_folder);
    replaceFileWith(path, [&](const ByteSink& sink) { encode(checkpoint, m_job, sink); });
    if (path == m_lastWhole)
        return;
    removeOlder(path);
    m_lastWhole = path;
}

void CheckpointStore::removeOlder(const fs::path& newest) const
{
    constexpr std::uint64_t kHistoryBytes = std::uint64_t{4} << 30U;
    constexpr std::uint64_t kLongestHistory = 14;
    std::map<std::int64_t, fs::path> own;
    for (const auto& entry : fs::directory_iterator(m_folder)) {
        const fs::path& path = entry.path();
        const std::string name = path.stem();
        const bool isOwn = name.starts_with(m_prefix);
        // Those after the last whole one were passed over as damaged.
        if (isOwn && (path == newest || (!m_lastWhole.empty() && path <= m_lastWhole)))
            own[parseInteger(name.substr(m_prefix.size())).value_or(0)] = path;
        else if (isOwn || name.starts_with(".trainyard-")) // a kill while writing leaves replaceFile's draft
            removeTree(path);
    }
    std::vector<std::int64_t> steps;
    steps.reserve(own.size());
    for (const auto& entry : own)
        steps.push_back(entry.first);
    const std::uint64_t older =
        keepsHistory()
            ? std::clamp<std::uint64_t>(kHistoryBytes / (sizeOrZero(newest) + 1), 2, kLongestHistory)
            : 0;
    const auto kept = thinnedSteps(steps, older + 2);
    for (const auto& [step, path] : own) {
        if (!contains(kept, step))
            removeTree(path);
    }
}

} // namespace trainyard
