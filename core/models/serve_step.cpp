#include "models/serve_step.h"

#include "models/histogram.h"
#include "models/images/decoding.h"
#include "models/predictor.h"
#include "models/scores.h"
#include "protocol/replica_frames.h"

#include <array>

#include <sys/mman.h>
#include <unistd.h>

namespace trainyard {
namespace {

std::string pixelsOfFile(std::string_view bytes, const ImageInput& image, std::size_t row)
{
    const FileDescriptor file(::memfd_create("picture", 0));
    writeAll(file, bytes, "a picture");
    const std::string label = phrase("Row %1 (index %2), field '%3'", row + 1, row, image.name);
    return reshaped(decodePicture(phrase("/proc/self/fd/%1", file.get()), label, image.shape.channels),
                    image.shape)
        .pixels;
}

std::string encodedRows(ReplicaFrame request, const ModelManifest& manifest)
{
    if (!manifest.image)
        return std::string(request.content);
    std::string pixels;
    for (std::size_t row = 0; const auto image = takeFrame(request.content); ++row) {
        if (image->kind == FrameKind::File)
            pixels += pixelsOfFile(image->content, *manifest.image, row);
        else
            pixels += image->content;
    }
    return pixels;
}

std::string answersTo(std::string_view batch, const Predictor& predictor)
{
    const ModelManifest& manifest = predictor.manifest();
    std::string encoded;
    std::vector<Result<std::size_t>> rowCounts;
    while (const auto request = takeFrame(batch)) {
        try {
            const std::string rows = encodedRows(*request, manifest);
            encoded += rows;
            rowCounts.emplace_back(rows.size() / manifest.inputBytes());
        } catch (const Error& error) {
            rowCounts.emplace_back(error);
        }
    }
    Numbers predicted;
    std::optional<std::string> failure;
    try {
        predicted = predictor.predictEncoded(encoded);
    } catch (const std::exception& error) {
        failure = split(error.what(), '\n').front();
        logLine(*failure);
    }

    std::string answers;
    const double* next = predicted.data();
    for (const auto& rows : rowCounts) {
        if (!rows) {
            appendFrame(answers, FrameKind::Refused, rows.error().what());
        } else if (failure) {
            appendFrame(answers, FrameKind::Failed, *failure);
        } else {
            const std::size_t count = *rows * manifest.target.width();
            appendFrame(answers, FrameKind::Numbers,
                        {reinterpret_cast<const char*>(next), count * sizeof(double)});
            next += count;
        }
    }
    return answers;
}

} // namespace

void profileTable(const WorkerJob& job)
{
    const Predictor predictor(job.inputs.at("model").path, job.threads);
    const Strings& classes = predictor.target().classes;
    auto histograms = histogramsFor(predictor.manifest());
    const RowBatch rows = readSample(job.inputs.at("table"));
    const Numbers predicted = predictor.predict(rows);
    Json counts;
    for (auto& histogram : histograms) {
        const Feature& feature = histogram.feature();
        const bool isPrediction = &histogram == &histograms.back();
        if (!feature.categorical) {
            for (const double value : isPrediction ? predicted : rows.numbers(feature.name))
                histogram.addNumber(value);
        } else if (isPrediction) {
            for (const std::size_t index : likeliestClasses(predicted, classes.size()))
                histogram.addCategory(classes[index]);
        } else {
            for (const auto& value : rows.labels(feature.name))
                histogram.addCategory(value);
        }
        counts.push_back(histogram.counts());
    }
    writeFile(job.outputs.at("json"), jsonText({{"version", 1}, {"counts", counts}}));
}

void serveModel(const WorkerJob& job)
{
    const Predictor predictor(job.inputs.at("model").path, job.threads, job.option("gpu") == true);
    const FileDescriptor endpoint(STDIN_FILENO);
    const auto send = [&](std::string_view answers) {
        std::string frame;
        appendFrame(frame, FrameKind::Batch, answers);
        writeAll(endpoint, frame, "to the endpoint");
    };
    // The first pass is slow, and shows a model that cannot run before it gets traffic.
    predictor.predictEncoded(std::string(predictor.manifest().inputBytes(), '\0'));
    send({});

    std::string received;
    std::array<char, 1 << 16> buffer{};
    for (ssize_t count = 0; (count = ::read(endpoint.get(), buffer.data(), buffer.size())) > 0;) {
        std::string_view rest = received.append(buffer.data(), static_cast<std::size_t>(count));
        while (const auto batch = takeFrame(rest))
            send(answersTo(batch->content, predictor));
        received.erase(0, received.size() - rest.size());
    }
}

} // namespace trainyard
