#include "client/media_requests.h"

#include "contract/artifacts.h"

#include <QByteArray>

namespace trainyard {

std::string fetchMedia(EngineClient& client, const api::MediaItem& item)
{
    return item.digest.empty() ? QByteArray::fromBase64(QByteArray::fromStdString(item.base64)).toStdString()
                               : client.fetch(callOf(api::getArtifact, {item.digest}));
}

std::string mediaExtension(api::MediaKind kind, std::string_view bytes)
{
    using enum api::MediaKind;
    if (kind != Image && kind != Audio)
        return kind == Text ? "txt" : "json";
    static const std::vector<std::pair<std::string_view, const char*>> signatures = {
        {"\x89PNG", "png"}, {"\xFF\xD8", "jpg"}, {"GIF8", "gif"}, {"BM", "bmp"},  {"<?xml", "svg"},
        {"<svg", "svg"},    {"fLaC", "flac"},    {"OggS", "ogg"}, {"ID3", "mp3"}, {"\xFF", "mp3"}};
    if (bytes.starts_with("RIFF"))
        return kind == Audio ? "wav" : "webp";
    for (const auto& [signature, extension] : signatures) {
        if (bytes.starts_with(signature))
            return extension;
    }
    return "bin";
}

} // namespace trainyard
