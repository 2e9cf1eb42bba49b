#include "models/examples.h"

#include "models/mapping.h"
#include "models/suspect_columns.h"

#include <cmath>
#include <cstring>

#include <fcntl.h>

namespace trainyard {
namespace {

fs::path fileFor(const std::string& name)
{
    return name + ".examples";
}

} // namespace

void Examples::prepare(const WorkerJob& job, const std::string& name, const ModelManifest& manifest)
{
    const auto file = openFile(fileFor(name), O_WRONLY | O_CREAT | O_TRUNC);
    if (!job.inputs.contains(name))
        return;
    const std::size_t inputBytes = manifest.inputBytes();
    std::size_t seen = 0;
    std::size_t unusable = 0;
    std::vector<std::int64_t> counts(manifest.target.classes.size());
    forEachBatch(job.inputs.at(name), [&](const RowBatch& rows) {
        const std::string inputs = manifest.encode(rows);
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
    if (seen > 0)
        warnOfAbsentClasses(manifest.target, counts, name);
    if (unusable > 0) {
        logWarning(
            phrase("%1 of the %2 %3 rows are left out: their target is missing, or is a class that the "
                   "training rows lack.",
                   unusable, seen, name == "train" ? "training" : name));
    }
}

Examples::Examples(const std::string& name, const ModelManifest& manifest)
    : m_inputBytes(manifest.inputBytes()),
      m_size(static_cast<std::int64_t>(fs::file_size(fileFor(name)) / (sizeof(float) + m_inputBytes)))
{
    if (const fs::path path = fileFor(name); m_size > 0)
        m_records = mapFile(openFile(path, O_RDONLY), fs::file_size(path), PROT_READ, path);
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
