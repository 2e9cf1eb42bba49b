#include "models/images/decoding.h"
#include "models/images/idx_file.h"
#include "models/steps.h"

#include <algorithm>
#include <set>

namespace trainyard {
namespace {

// Writes the columns `file`, `label` (when there are labels) and `image`, a part at a time.
class ImageTable {
public:
    ImageTable(const WorkerJob& job, bool labelled) : m_writer(job.outputs.at("table")), m_labelled(labelled)
    {
        m_column = job.with.value("/model_inputs/0/name"_json_pointer, "image");
        if (job.outputs.contains("as_written"))
            m_names.emplace(job.outputs.at("as_written"));
    }

    void add(std::string file, std::string label, const Picture& picture)
    {
        constexpr std::size_t kBytesAtOnce = 16 << 20;
        if (m_images.size() * picture.shape.bytes() >= kBytesAtOnce)
            flush();
        ++m_counts[label];
        m_shape = picture.shape;
        m_files.push_back(std::move(file));
        m_labels.push_back(std::move(label));
        m_images.push_back(imageCell(picture.shape, picture.pixels));
    }

    void close()
    {
        flush();
        m_writer.close();
        if (m_names)
            m_names->close();
        Strings counts;
        for (const auto& [label, count] : m_counts)
            counts.push_back(m_labelled ? phrase("%1 of '%2'", count, label) : toText(count));
        logLine(phrase("%1 images: %2", m_shape.text(), shortened(join(counts), 1000)));
    }

private:
    void flush()
    {
        std::vector<OutputColumn> columns{{"file", std::exchange(m_files, {})}};
        if (Strings labels = std::exchange(m_labels, {}); m_labelled)
            columns.push_back({"label", std::move(labels)});
        if (m_names)
            m_names->append(columns);
        columns.push_back({m_column, Blobs{std::exchange(m_images, {})}});
        m_writer.append(columns);
    }

    ParquetWriter m_writer;
    std::optional<ParquetWriter> m_names;
    bool m_labelled;
    std::string m_column;
    Strings m_files;
    Strings m_labels;
    Strings m_images;
    ImageShape m_shape;
    std::map<std::string, std::int64_t> m_counts;
};

// What the job asks for; 0 where the images decide.
ImageShape wantedShape(const WorkerJob& job)
{
    if (const Json& inputs = job.option("model_inputs"); !inputs.empty())
        return {inputs.at(0).at("height"), inputs.at(0).at("width"), inputs.at(0).at("channels")};
    ImageShape shape;
    if (const Json& size = job.option("size"); !size.empty())
        shape = {size.back(), size.front()};
    if (const Json& colour = job.option("colour"); !colour.is_null())
        shape.channels = colour == true ? 3 : 1;
    return shape;
}

Picture withChannels(Picture picture, std::int64_t channels)
{
    if (channels == 0 || channels == picture.shape.channels)
        return picture;
    std::string pixels;
    const auto at = [&](std::size_t place) { return static_cast<unsigned char>(picture.pixels[place]); };
    for (std::size_t place = 0; place < picture.pixels.size(); place += channels == 3 ? 1 : 3) {
        if (channels == 3)
            pixels.append(3, picture.pixels[place]);
        else // the weights that stb uses for files
            pixels += static_cast<char>((at(place) * 77 + at(place + 1) * 150 + at(place + 2) * 29) >> 8);
    }
    return {{picture.shape.height, picture.shape.width, channels}, std::move(pixels)};
}

Strings idxLabels(const WorkerJob& job, const JobInput& images, std::int64_t count)
{
    const JobInput& source = job.files.at("labels");
    IdxFile file(source);
    if (file.dimensions().size() != 1)
        throw badInput(phrase("`labels` must be an IDX file of labels, but %1 holds images.", source.label));
    if (file.dimensions()[0] != count)
        throw badInput(phrase("%1 has %2 images, but %3 has %4 labels.", images.label, count, source.label,
                              file.dimensions()[0]));
    const Strings names = job.texts("classes");
    Strings labels;
    for (std::int64_t item = 0; item < count; ++item) {
        const std::size_t code = static_cast<unsigned char>(file.read(1)[0]);
        if (!names.empty() && code >= names.size())
            throw badInput(phrase("%1 has the label %2, but `classes` names only 0 to %3.", source.label,
                                  code, names.size() - 1));
        labels.push_back(names.empty() ? toText(code) : names[code]);
    }
    file.requireEnd();
    return labels;
}

void readIdx(const WorkerJob& job, const JobInput& source)
{
    constexpr std::int64_t kLongestSide = 1 << 14;
    IdxFile file(source);
    const auto& sizes = file.dimensions();
    if (sizes.size() == 1)
        throw badInput(phrase("%1 holds labels, not images. Give it as `labels`.", source.label));
    const ImageShape stored{sizes[1], sizes.size() > 2 ? sizes[2] : 0, sizes.size() > 3 ? sizes[3] : 1};
    if (sizes.size() > 4 || std::ranges::min(sizes) < 1 || stored.width < 1 ||
        std::max(stored.height, stored.width) > kLongestSide ||
        (stored.channels != 1 && stored.channels != 3))
        throw badInput(
            phrase("%1 holds an array of %2, not grey or colour images.", source.label, jsonText(sizes)));

    const Strings labels = job.files.contains("labels") ? idxLabels(job, source, sizes[0]) : Strings();
    const ImageShape wanted = wantedShape(job);
    ImageTable table(job, !labels.empty());
    for (std::size_t item = 0; std::cmp_less(item, sizes[0]); ++item) {
        Picture picture = withChannels({stored, file.read(stored.bytes())}, wanted.channels);
        if (const auto channels = picture.shape.channels; wanted.width > 0)
            picture = reshaped(std::move(picture), {wanted.height, wanted.width, channels});
        table.add(toText(item), labels.empty() ? "" : labels[item], picture);
    }
    file.requireEnd();
    table.close();
}

// Relative to the folder, and sorted. What systems and notebooks leave lying about is passed over.
std::set<fs::path> imagesIn(const JobInput& folder)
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

std::string labelOf(const fs::path& name)
{
    return name.has_parent_path() ? name.begin()->native() : "";
}

void checkLayout(const std::set<fs::path>& names)
{
    const Strings kParts = {"train", "training", "val", "valid", "validation", "test", "testing"};
    const auto loose = std::ranges::find(names, "", labelOf);
    if (loose != names.end() && std::ranges::any_of(names, &fs::path::has_parent_path))
        throw badInput(
            phrase("%1 lies beside the classes' folders, so it has no label. Move it into one.", *loose));
    if (std::ranges::all_of(names,
                            [&](const fs::path& name) { return contains(kParts, lowered(labelOf(name))); }))
        throw badInput(phrase("The folder '%1' looks like a part of a data set, not a class. Read each part "
                              "with a step of its own.",
                              labelOf(*names.begin())));
}

// `files` gives each name's path.
void readPictures(const WorkerJob& job, const std::map<fs::path, fs::path>& files, bool labelled)
{
    ImageShape shape = wantedShape(job);
    const bool resizes = shape.width > 0;
    if (shape.channels == 0)
        shape.channels =
            std::ranges::any_of(files, [](const auto& file) { return isColourFile(file.second, file.first); })
                ? 3
                : 1;
    ImageTable table(job, labelled);
    for (const auto& [name, path] : files) {
        Picture picture = decodePicture(path, name, shape.channels);
        if (shape.width == 0)
            shape = picture.shape;
        if (!resizes && picture.shape != shape)
            throw badInput(phrase("%1 is %2, but %3 is %4. Set `size` to bring all to one size.", name,
                                  picture.shape.text(), files.begin()->first, shape.text()));
        // Parquet's text must be UTF-8, which a file's name need not be.
        const fs::path text = plainText(Json::parse(jsonText(name.native())));
        table.add(text, labelOf(text), reshaped(std::move(picture), shape));
    }
    table.close();
}

} // namespace

void readImages(const WorkerJob& job)
{
    const JobInput& source = job.inputs.contains("file") ? job.inputs.at("file") : job.files.at("path");
    const bool isFolder = fs::is_directory(source.path);
    if (!isFolder && IdxFile::looksLikeOne(source.path)) {
        readIdx(job, source);
        return;
    }
    if (job.files.contains("labels"))
        throw badInput(phrase("`labels` goes with an IDX file of images, which %1 is not.", source.label));
    if (!isFolder) {
        readPictures(job, {{source.label, source.path}}, false);
        return;
    }
    const auto names = imagesIn(source);
    checkLayout(names);
    std::map<fs::path, fs::path> files;
    for (const auto& name : names)
        files.emplace(name, source.path / name);
    readPictures(job, files, names.begin()->has_parent_path());
}

} // namespace trainyard
