#include "features/tracking/wandb_media.h"

#include "base/content/digest.h"
#include "base/paths.h"

namespace trainyard {
namespace {

WandbMedia wandbFileItem(api::MediaKind kind, const Json& path, const Json& caption)
{
    constexpr std::string_view kFolder = "media/";
    // Runs from Windows have its separator.
    const std::string file = replaced(plainText(path), "\\", "/");
    return {{.kind = kind, .caption = caption.is_null() ? "" : plainText(caption)},
            file.starts_with(kFolder) ? file.substr(kFolder.size()) : file};
}

} // namespace

std::vector<WandbMedia> mediaInWandbValue(const Json& value)
{
    using enum api::MediaKind;
    static const std::map<std::string, api::MediaKind> files = {{"image-file", Image},
                                                                {"audio-file", Audio},
                                                                {"html-file", Text},
                                                                {"table-file", Table},
                                                                {"incremental-table-file", Table}};
    const std::string type = plainText(member(value, "_type"));
    std::vector<WandbMedia> media;
    if (files.contains(type) && value.contains("path")) {
        media.push_back(wandbFileItem(files.at(type), value.at("path"), member(value, "caption")));
    } else if (type == "histogram") {
        const Json bins = {{"edges", member(value, "bins")}, {"counts", member(value, "values")}};
        media.push_back({{.kind = Histogram, .content = jsonText(bins)}});
    } else if (type == "images/separated") {
        const Json& captions = member(value, "captions");
        for (const auto& path : member(value, "filenames")) {
            const bool hasCaption = captions.is_array() && media.size() < captions.size();
            media.push_back(wandbFileItem(Image, path, hasCaption ? captions[media.size()] : Json()));
        }
    } else if (type == "audio" || type == "html") {
        for (const auto& one : member(value, type))
            std::ranges::move(mediaInWandbValue(one), std::back_inserter(media));
    }
    return media;
}

std::string readWandbMedia(const fs::path& mediaFolder, const std::string& file)
{
    constexpr std::uint64_t kLargest = std::uint64_t{256} << 20U;
    std::error_code absent;
    const fs::path real = fs::canonical(mediaFolder / file, absent);
    if (absent || !isWithin(real.native(), fs::canonical(mediaFolder, absent).native()) ||
        !fs::is_regular_file(real, absent))
        throw badInput(phrase("the file media/%1 is missing", shortened(file, 200)));
    if (sizeOrZero(real) > kLargest)
        throw badInput(
            phrase("the file media/%1 has more than %2 MB, and is skipped", file, kLargest >> 20U));
    return readFile(real);
}

bool hasWandbMediaArrived(const fs::path& mediaFolder, const std::string& file)
{
    constexpr std::size_t kDigitsInName = 20;
    const fs::path path = mediaFolder / file;
    if (sizeOrZero(path) == 0)
        return false;
    // The name ends with the start of the file's digest.
    const std::string ending = file.substr(file.rfind('_') + 1);
    return ending.find('.') != kDigitsInName ||
           digestOfFile(path).starts_with(ending.substr(0, kDigitsInName));
}

} // namespace trainyard
