#include "workers/training/examples.h"

#include "protocol/table_files.h"
#include "workers/runtimes/images/image_cells.h"
#include "workers/runtimes/suspect_columns.h"
#include "workers/runtimes/table_encoding.h"
#include "workers/runtimes/target.h"
#include "workers/training/mapping.h"

#include <cmath>
#include <cstring>

#include <fcntl.h>

namespace trainyard {
namespace {

fs::path fileFor(const std::string& name)
{
    return name + ".examples";
}

fs::path imageTableAt(const WorkerJob& job, const std::string& name, const ModelManifest& manifest)
{
    const auto input = job.inputs.find(name);
    return manifest.image && input != job.inputs.end() && hasImageFiles(input->second.path)
               ? input->second.path
               : "";
}

// Each padded to one length.
std::string fileCellsOf(const ImageInput& image, const RowBatch& rows)
{
    std::string cells;
    for (const std::string_view cell : rows.bytes(image.name)) {
        if (!isFileCell(cell))
            throw badInput(
                phrase("Column '%1' has images that are missing, or pixels beside image files. Give each "
                       "images.read the same `pixels`.",
                       image.name));
        cells.append(cell).append(kLongestFileCell - cell.size(), ' ');
    }
    return cells;
}

} // namespace

void warnOfUnusableTargets(const Target& target, const std::vector<std::int64_t>& counts,
                           const std::string& name, std::size_t unusable, std::size_t seen)
{
    if (seen > 0)
        warnOfAbsentClasses(target, counts, name);
    if (unusable > 0) {
        logWarning(
            phrase("%1 of the %2 %3 rows are left out: their target is missing, or is a class that the "
                   "training rows lack.",
                   unusable, seen, name == "train" ? "training" : name));
    }
}

void Examples::prepare(const WorkerJob& job, const std::string& name, const ModelManifest& manifest)
{
    const auto file = openFile(fileFor(name), O_WRONLY | O_CREAT | O_TRUNC);
    if (!job.inputs.contains(name))
        return;
    const RowCodec codec(manifest);
    const auto files = imageTableAt(job, name, manifest).empty() ? std::nullopt : manifest.image;
    const std::size_t inputBytes = files ? kLongestFileCell : manifest.encodedBytes();
    std::size_t seen = 0;
    std::size_t unusable = 0;
    std::vector<std::int64_t> counts(manifest.target.classes.size());
    forEachBatch(job.inputs.at(name), [&](const RowBatch& rows) {
        const std::string inputs = files ? fileCellsOf(*files, rows) : encodeRows(manifest, codec, rows);
        const auto targets = encodeTarget(manifest.target, rows);
        std::string records;
        for (std::size_t row = 0; row < rows.size(); ++row) {
            if (std::isnan(targets[row])) {
                ++unusable;
                continue;
            }
            if (!counts.empty())
                ++counts[static_cast<std::size_t>(targets[row])];
            records.append(reinterpret_cast<const char*>(&targets[row]), sizeof(float));
            records.append(inputs, row * inputBytes, inputBytes);
        }
        writeAll(file, records, fileFor(name));
        seen += rows.size();
    });
    warnOfUnusableTargets(manifest.target, counts, name, unusable, seen);
}

Examples::Examples(const WorkerJob& job, const std::string& name, const ModelManifest& manifest)
    : m_codec(manifest),
      m_image(manifest.image),
      m_imageTable(imageTableAt(job, name, manifest)),
      m_inputBytes(manifest.inputBytes()),
      m_recordBytes(sizeof(float) + (m_imageTable.empty() ? manifest.encodedBytes() : kLongestFileCell)),
      m_size(static_cast<std::int64_t>(fs::file_size(fileFor(name)) / m_recordBytes))
{
    if (const fs::path path = fileFor(name); m_size > 0)
        m_records = mapFile(openFile(path, O_RDONLY), fs::file_size(path), PROT_READ, path);
}

void Examples::copyInputs(std::span<const std::int64_t> examples, char* inputs) const
{
    const auto encoded = [&](std::size_t place) { return record(examples[place]) + sizeof(float); };
    if (m_image && !m_imageTable.empty()) {
        forEachImage(examples.size(), [&, &image = *m_image](std::size_t place) {
            copyPixels({encoded(place), kLongestFileCell}, m_imageTable, image,
                       inputs + place * m_inputBytes);
        });
        return;
    }
    for (std::size_t place = 0; place < examples.size(); ++place, inputs += m_inputBytes) {
        if (m_image)
            std::memcpy(inputs, encoded(place), m_inputBytes);
        else
            m_codec.expand(encoded(place), inputs);
    }
}

float Examples::target(std::int64_t example) const
{
    float value = 0;
    std::memcpy(&value, record(example), sizeof value);
    return value;
}

void Examples::expectRandomAccess() const
{
    ::madvise(m_records.get(), static_cast<std::size_t>(record(m_size) - record(0)), MADV_RANDOM);
}

std::vector<float> Examples::weightsOfClasses(const Target& predicted, const WorkerJob& job) const
{
    std::vector<std::int64_t> counts(predicted.classes.size());
    if (weighsClasses(job) && !predicted.isRegression()) {
        for (std::int64_t example = 0; example < m_size; ++example)
            ++counts[static_cast<std::size_t>(target(example))];
    }
    return classWeights(predicted, counts, job);
}

} // namespace trainyard
