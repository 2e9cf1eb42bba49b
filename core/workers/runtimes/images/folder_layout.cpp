#include "workers/runtimes/images/folder_layout.h"

#include "model_format/words.h"

#include <set>

namespace trainyard {
namespace {

std::set<fs::path> imageNamesIn(const JobInput& folder)
{
    const Strings kReadable = {".png", ".jpg", ".jpeg", ".jfif", ".bmp", ".gif"};
    const Strings kUnreadable = {".webp", ".tif", ".tiff", ".heic", ".heif", ".avif", ".jxl", ".pgm", ".ppm"};
    std::set<fs::path> images;
    Strings others;
    for (const auto& entry : fs::recursive_directory_iterator(folder.path)) {
        const fs::path name = entry.path().lexically_relative(folder.path);
        const std::string ending = lowered(name.extension().native());
        const bool litter = std::ranges::any_of(name, [](const fs::path& part) {
            return part.native().starts_with('.') || part == "__MACOSX" || part == "Thumbs.db" ||
                   part == "desktop.ini";
        });
        if (litter || !entry.is_regular_file())
            continue;
        if (contains(kUnreadable, ending))
            throw badInput(phrase("%1 is in a format that cannot be read. Convert it to PNG or JPEG.", name));
        if (contains(kReadable, ending))
            images.insert(name);
        else
            others.push_back(name);
    }
    std::ranges::sort(others);
    if (images.empty())
        throw badInput(phrase("%1 holds no PNG, JPEG, BMP or GIF files. For IDX, name the file of images.",
                              folder.label));
    if (!others.empty())
        logWarning(phrase("%1 files are not images and are left out: %2", others.size(),
                          shortened(join(others), 200)));
    return images;
}

// Of a folder such as train, seg_test, val2017 or "Training set". "Test tubes" is a class.
std::string partNamed(const fs::path& folder)
{
    static const std::map<std::string, std::string> parts = {
        {"train", "train"},          {"training", "train"},
        {"trainset", "train"},       {"test", "test"},
        {"testing", "test"},         {"testset", "test"},
        {"holdout", "test"},         {"val", "validation"},
        {"valid", "validation"},     {"validation", "validation"},
        {"dev", "validation"},       {"eval", "validation"},
        {"pred", "prediction"},      {"predict", "prediction"},
        {"prediction", "prediction"}};
    for (const auto& word : wordsOf(folder.native())) {
        if (const auto found = parts.find(word); found != parts.end())
            return found->second;
    }
    return {};
}

// Archives often repeat the part's folder inside itself.
ImageFile inPart(const fs::path& name)
{
    const fs::path folders = name.parent_path();
    const auto inner = std::find_if(std::next(folders.begin()), folders.end(), [&](const fs::path& folder) {
        return folder != *folders.begin() || partNamed(folder).empty() || lowered(folder.native()) == "train";
    });
    return {name, inner == folders.end() ? std::nullopt : std::optional(inner->native()),
            partNamed(*folders.begin())};
}

} // namespace

std::vector<ImageFile> imagesIn(const JobInput& folder)
{
    const auto names = imageNamesIn(folder);
    const auto loose = std::ranges::find_if_not(names, &fs::path::has_parent_path);
    if (loose != names.end() && std::ranges::any_of(names, &fs::path::has_parent_path))
        throw badInput(
            phrase("%1 lies beside the classes' folders, so it has no label. Move it into one.", *loose));
    const bool inParts = loose == names.end() && std::ranges::none_of(names, [](const fs::path& name) {
                             return partNamed(*name.begin()).empty();
                         });
    std::vector<ImageFile> images;
    images.reserve(names.size());
    for (const auto& name : names) {
        images.push_back(inParts
                             ? inPart(name)
                             : ImageFile{name, loose == names.end() ? std::optional(name.begin()->native())
                                                                    : std::nullopt});
    }
    if (inParts &&
        std::ranges::none_of(images, [](const ImageFile& image) { return image.label.has_value(); }))
        throw badInput(
            phrase("The folder '%1' looks like a part of a data set, not a class, and has no folders for "
                   "classes in it. Read each part with a step of its own.",
                   *names.begin()->begin()));
    return images;
}

} // namespace trainyard
