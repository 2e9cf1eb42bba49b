#include "features/tracking/media_ingest.h"

namespace trainyard {

std::string keepBytes(const ArtifactStore& artifacts, std::string_view bytes)
{
    std::string digest = digestOf(bytes);
    if (!artifacts.holds(digest))
        artifacts.receive(digest, [&](const ByteSink& sink) { sink(bytes); });
    return digest;
}

void keepLargeMedia(const ArtifactStore& artifacts, std::vector<LoggedMedia>& media)
{
    // A row is much cheaper than a file. Text stays in its row, where secrets are masked.
    constexpr std::size_t kLargestInRow = std::size_t{16} * 1024;
    for (auto& item : media) {
        if (item.content.size() > kLargestInRow && item.kind != api::MediaKind::Text) {
            item.digest = keepBytes(artifacts, item.content);
            item.content = std::string();
        }
    }
}

void storeMedia(Storage& storage, RunSecrets& secrets, const Reporter& reporter,
                std::vector<LoggedMedia> media)
{
    constexpr std::size_t kLongestCaption = 1000;
    for (auto& item : media) {
        item.name = shortened(secrets.masked(reporter.run, item.name), kMaxMetricNameBytes);
        item.caption = shortened(secrets.masked(reporter.run, item.caption), kLongestCaption);
        if (item.kind == api::MediaKind::Text)
            item.content = secrets.masked(reporter.run, item.content);
        MediaStore(storage.database).add(reporter.source, item);
    }
}

void storeConfig(Storage& storage, RunSecrets& secrets, const Reporter& reporter, const api::Texts& config)
{
    constexpr std::size_t kLongestValue = 6000;
    for (const auto& [name, value] : config)
        MediaStore(storage.database)
            .setConfig(reporter.source, shortened(name, kMaxMetricNameBytes),
                       shortened(secrets.masked(reporter.run, name, value), kLongestValue));
}

} // namespace trainyard
