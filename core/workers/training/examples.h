#pragma once

#include "model_format/codec.h"

#include <span>

namespace trainyard {

// Tells of the classes that the input `name` lacks, and of its rows that are left out for their target.
void warnOfUnusableTargets(const Target& target, const std::vector<std::int64_t>& counts,
                           const std::string& name, std::size_t unusable, std::size_t seen);

// A table's rows, encoded for a model and kept in a file. The system pages it in and out, so it may be larger
// than memory, and the ranks of a host share one copy. Images that the table has as files stay there.
class Examples {
public:
    // `name` is the job's input, and the file's name in the working folder. An absent input has no examples.
    static void prepare(const WorkerJob& job, const std::string& name, const ModelManifest& manifest);
    Examples(const WorkerJob& job, const std::string& name, const ModelManifest& manifest);

    std::int64_t size() const { return m_size; }
    std::size_t inputBytes() const { return m_inputBytes; }
    // Writes inputBytes() bytes for each example. Images are decoded on several threads.
    void copyInputs(std::span<const std::int64_t> examples, char* inputs) const;
    // A class's index, or the standardised value.
    float target(std::int64_t example) const;
    // Turns off the operating system's read-ahead.
    void expectRandomAccess() const;

    // Returns classWeights() for these examples.
    std::vector<float> weightsOfClasses(const Target& predicted, const WorkerJob& job) const;

private:
    const char* record(std::int64_t example) const
    {
        return m_records.get() + static_cast<std::size_t>(example) * m_recordBytes;
    }

    RowCodec m_codec;
    std::optional<ImageInput> m_image;
    fs::path m_imageTable; // empty unless the records name its files
    std::size_t m_inputBytes;
    std::size_t m_recordBytes;
    std::int64_t m_size;
    std::shared_ptr<char> m_records; // the target, then the encoded row or the image's cell
};

} // namespace trainyard
