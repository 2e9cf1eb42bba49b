#include "model_format/manifest.h"
#include "protocol/table_files.h"
#include "workers/runtimes/images/decoding.h"
#include "workers/runtimes/images/folder_layout.h"
#include "workers/runtimes/images/idx_file.h"
#include "workers/runtimes/images/image_cells.h"
#include "workers/runtimes/steps.h"

#include <algorithm>

namespace trainyard {
namespace {

// Writes the columns `file`, `label` and `part` (where there are any) and `image`, some rows at a time.
class ImageTable {
public:
    ImageTable(const WorkerJob& job, const fs::path& file, ImageInput image, bool labelled, bool inParts)
        : m_writer(file), m_image(std::move(image)), m_labelled(labelled), m_inParts(inParts)
    {
        if (job.outputs.contains("as_written"))
            m_names.emplace(job.outputs.at("as_written"));
    }

    void add(const ImageFile& file, std::string cell)
    {
        constexpr std::size_t kBytesAtOnce = 16 << 20;
        if (m_cells.size() * cell.size() >= kBytesAtOnce)
            flush();
        // Parquet's text must be UTF-8, which a file's name need not be.
        const auto asText = [](const std::string& name) { return plainText(Json::parse(jsonText(name))); };
        ++m_counts[file.label.value_or("")];
        m_files.push_back(asText(file.name));
        m_labels.push_back(file.label ? std::optional(asText(*file.label)) : std::nullopt);
        m_parts.push_back(file.part);
        m_cells.push_back(std::move(cell));
    }

    void close()
    {
        flush();
        m_writer.close();
        if (m_names)
            m_names->close();
        Strings counts;
        for (const auto& [label, count] : m_counts)
            counts.push_back(!m_labelled     ? toText(count)
                             : label.empty() ? phrase("%1 without a class", count)
                                             : phrase("%1 of '%2'", count, label));
        logLine(phrase("%1 images: %2", m_image.shape.text(), shortened(join(counts), 1000)));
        if (m_inParts)
            logLine("The top folders are parts of a data set. The column `part` says which an image is in.");
    }

private:
    void flush()
    {
        std::vector<OutputColumn> columns{{"file", std::exchange(m_files, {})}};
        if (Labels labels = std::exchange(m_labels, {}); m_labelled)
            columns.push_back({"label", std::move(labels)});
        if (Strings parts = std::exchange(m_parts, {}); m_inParts)
            columns.push_back({"part", std::move(parts)});
        if (m_names)
            m_names->append(columns);
        columns.push_back({m_image.name, Blobs{std::exchange(m_cells, {})}});
        m_writer.append(columns);
    }

    ParquetWriter m_writer;
    std::optional<ParquetWriter> m_names;
    ImageInput m_image;
    bool m_labelled;
    bool m_inParts;
    Strings m_files;
    Labels m_labels;
    Strings m_parts;
    Strings m_cells;
    std::map<std::string, std::int64_t> m_counts;
};

// What the job or its model asks for; 0 where the images decide.
ImageInput wantedImage(const WorkerJob& job)
{
    if (job.inputs.contains("model"))
        return ModelManifest::read(job.inputs.at("model").path).image.value_or(ImageInput{"image"});
    ImageInput image{.name = "image", .bits = job.with.value("bits", 0)};
    if (const Json& size = job.option("size"); !size.empty())
        image.shape = {size.back(), size.front()};
    if (const Json& colour = job.option("colour"); !colour.is_null())
        image.shape.channels = colour == true ? 3 : 1;
    return image;
}

Picture withChannels(Picture picture, std::int64_t channels)
{
    if (channels == picture.shape.channels)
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
    ImageInput image = wantedImage(job);
    if (image.shape.width == 0)
        image.shape = {stored.height, stored.width, image.shape.channels};
    if (image.shape.channels == 0)
        image.shape.channels = stored.channels;
    ImageTable table(job, job.outputs.at("table"), image, !labels.empty(), false);
    for (std::size_t item = 0; std::cmp_less(item, sizes[0]); ++item) {
        const Picture picture =
            reshaped(withChannels({stored, file.read(stored.bytes())}, image.shape.channels), image);
        table.add({toText(item), labels.empty() ? std::nullopt : std::optional(labels[item])},
                  pixelCell(picture.shape, picture.pixels));
    }
    file.requireEnd();
    table.close();
}

class PictureReader {
public:
    PictureReader(const WorkerJob& job, fs::path source, std::vector<ImageFile> files)
        : m_job(job),
          m_source(std::move(source)),
          m_files(std::move(files)),
          m_image(wantedImage(job)),
          m_found(m_files.size())
    {
        forEachImage(m_files.size(), [this](std::size_t number) {
            const std::string bytes = readFile(pathOf(number));
            m_found[number] = {inspectPicture(bytes, m_files[number].name), bytes.size(),
                               std::hash<std::string>()(bytes)};
        });
        settleShape();
        if (m_image.bits == 0)
            settleBits();
    }

    void write() const
    {
        const bool pixels = m_job.with.value("pixels", prefersPixels());
        const fs::path output = m_job.outputs.at("table");
        if (!pixels)
            fs::create_directories(output / kTableImagesFolder);
        ImageTable table(
            m_job, pixels ? output : output / kTableRowsFile, m_image,
            std::ranges::any_of(m_files, [](const ImageFile& file) { return file.label.has_value(); }),
            !m_files[0].part.empty());
        constexpr std::size_t kImagesAtOnce = 64;
        for (std::size_t first = 0; first < m_files.size(); first += kImagesAtOnce) {
            Strings cells(std::min(kImagesAtOnce, m_files.size() - first));
            forEachImage(cells.size(), [&](std::size_t place) {
                cells[place] = pixels ? decodedCell(first + place) : linkedCell(first + place, output);
            });
            for (std::size_t place = 0; place < cells.size(); ++place)
                table.add(m_files[first + place], std::move(cells[place]));
        }
        table.close();
    }

private:
    struct Found {
        PictureFacts facts;
        std::size_t size = 0;
        std::size_t hash = 0;
    };

    fs::path pathOf(std::size_t number) const
    {
        return fs::is_directory(m_source) ? m_source / m_files[number].name : m_source;
    }

    void settleShape()
    {
        ImageShape& shape = m_image.shape;
        if (shape.channels == 0)
            shape.channels = std::ranges::any_of(
                                 m_found, [](const Found& found) { return found.facts.shape.channels == 3; })
                                 ? 3
                                 : 1;
        if (shape.width > 0)
            return;
        for (std::size_t number = 0; number < m_found.size(); ++number) {
            const ImageShape own{m_found[number].facts.shape.height, m_found[number].facts.shape.width,
                                 shape.channels};
            if (number == 0)
                shape = own;
            if (own != shape)
                throw badInput(phrase("%1 is %2, but %3 is %4. Set `size` to bring all to one size.",
                                      m_files[number].name, own.text(), m_files[0].name, shape.text()));
        }
    }

    // Scanners and microscopes put 10 or 12 bits into a 16-bit file. All files get one scale, so that a dark
    // image stays darker than a bright one.
    void settleBits()
    {
        const int used =
            std::ranges::max(m_found, {}, [](const Found& found) { return found.facts.bits; }).facts.bits;
        m_image.bits = used == 0 ? 16 : std::max(8, used + used % 2);
        if (m_image.bits < 16)
            logLine(phrase("The 16-bit images use %1 bits, so %2 is white (`bits`).", m_image.bits,
                           (1 << m_image.bits) - 1));
    }

    // Where pixels take hardly more room than the files, they save decoding in each epoch. They would not
    // show a model how its 16-bit files were scaled.
    bool prefersPixels() const
    {
        constexpr std::size_t kDiskBlock = 4096;
        std::size_t bytes = 0;
        for (const Found& found : m_found)
            bytes += found.size;
        const std::size_t each = m_image.shape.bytes();
        const bool small = each * m_found.size() * 20 <= bytes ||
                           (each <= kDiskBlock && bytes <= kDiskBlock * m_found.size());
        return m_job.inputs.contains("model") || (small && m_image.bits == 16);
    }

    std::string decodedCell(std::size_t number) const
    {
        return pixelCell(m_image.shape,
                         decodePicture(readFile(pathOf(number)), m_files[number].name, m_image).pixels);
    }

    // Named by content, so that a row is known by its image wherever the file lay.
    std::string linkedCell(std::size_t number, const fs::path& table) const
    {
        const std::string name =
            phrase("%1/%2-%3", kTableImagesFolder, m_found[number].hash, m_found[number].size);
        std::error_code error;
        fs::create_symlink(pathOf(number), table / name, error);
        if (error && error != std::errc::file_exists)
            throw systemError("write", table / name);
        return fileCell(name, m_image);
    }

    const WorkerJob& m_job;
    fs::path m_source;
    std::vector<ImageFile> m_files;
    ImageInput m_image;
    std::vector<Found> m_found;
};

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
    PictureReader(job, source.path, isFolder ? imagesIn(source) : std::vector<ImageFile>{{source.label}})
        .write();
}

} // namespace trainyard
