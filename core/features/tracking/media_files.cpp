#include "features/tracking/media_files.h"

#include <algorithm>

namespace trainyard {
namespace {

// log_image(key=KEY, step=N) writes images/KEY+step+N+timestamp+T+UUID.png. Earlier releases have % for +.
bool nameByKey(LoggedMedia& item)
{
    constexpr std::string_view kFolder = "images/";
    if (!item.name.starts_with(kFolder))
        return false;
    for (const char separator : {'+', '%'}) {
        const std::string mark = separator + std::string("step") + separator;
        const auto found = item.name.rfind(mark);
        if (found == std::string::npos)
            continue;
        const auto start = found + mark.size();
        item.at = std::max<std::int64_t>(
            0, parseInteger(item.name.substr(start, item.name.find(separator, start) - start)).value_or(0));
        item.name = item.name.substr(kFolder.size(), found - kFolder.size());
        std::ranges::replace_if(item.name, [](char letter) { return letter == '~' || letter == '#'; }, '/');
        return true;
    }
    return false;
}

// Turns samples/epoch_12.png into samples/epoch_*.png and 12.
std::optional<std::pair<std::string, std::int64_t>> numberedName(const std::string& path)
{
    constexpr auto kDigits = "0123456789";
    const auto last = path.find_last_of(kDigits, path.rfind('.'));
    if (last == std::string::npos)
        return std::nullopt;
    const auto first = path.find_last_not_of(kDigits, last) + 1;
    const auto number = parseInteger(path.substr(first, last + 1 - first));
    if (!number)
        return std::nullopt;
    return std::pair(path.substr(0, first) + "*" + path.substr(last + 1), *number);
}

// log_table writes pandas' "split" form.
bool beginsLikeTable(const fs::path& file)
{
    std::string head = readRange(file, 0, 32);
    std::erase_if(head, [](unsigned char letter) { return std::isspace(letter) != 0; });
    return head.starts_with(R"({"columns":[)");
}

} // namespace

std::optional<api::MediaKind> mediaKindOfFile(std::string_view path)
{
    using enum api::MediaKind;
    static const std::map<std::string, api::MediaKind> kinds = {
        {"png", Image}, {"jpg", Image},  {"jpeg", Image}, {"gif", Image}, {"bmp", Image}, {"svg", Image},
        {"wav", Audio}, {"flac", Audio}, {"mp3", Audio},  {"ogg", Audio}, {"txt", Text},  {"md", Text},
        {"log", Text},  {"json", Text},  {"yaml", Text},  {"yml", Text},  {"html", Text}, {"csv", Text}};
    const auto dot = path.rfind('.');
    const auto found =
        dot == std::string_view::npos ? kinds.end() : kinds.find(lowered(path.substr(dot + 1)));
    return found == kinds.end() ? std::nullopt : std::optional(found->second);
}

std::vector<LoggedMedia> mediaAmongFiles(Storage& storage, std::int64_t step)
{
    const api::Outputs files = storage.notes.files(step);
    Strings models;
    for (const auto& entry : files) {
        if (entry.first.ends_with("/MLmodel"))
            models.push_back(entry.first.substr(0, entry.first.rfind('/') + 1));
    }
    std::vector<LoggedMedia> media;
    std::map<std::string, std::vector<std::pair<std::size_t, std::int64_t>>> numbered;
    for (const auto& entry : files) {
        const std::string& path = entry.first;
        const auto kind = mediaKindOfFile(path);
        if (!kind ||
            std::ranges::any_of(models, [&](const std::string& model) { return path.starts_with(model); }))
            continue;
        LoggedMedia item{.name = path, .kind = *kind, .digest = entry.second.digest};
        if (path.ends_with(".json") && beginsLikeTable(storage.artifacts.path(item.digest)))
            item.kind = api::MediaKind::Table;
        if (!nameByKey(item)) {
            item.caption = path;
            if (const auto pattern = numberedName(path))
                numbered[pattern->first].emplace_back(media.size(), pattern->second);
        }
        media.push_back(std::move(item));
    }
    for (const auto& [pattern, members] : numbered) {
        if (members.size() == 1)
            continue;
        for (const auto& [place, number] : members)
            std::tie(media[place].name, media[place].at) = std::tie(pattern, number);
    }
    std::ranges::stable_sort(media, {},
                             [](const LoggedMedia& item) { return std::tie(item.name, item.kind, item.at); });
    return media;
}

} // namespace trainyard
