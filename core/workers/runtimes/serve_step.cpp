#include "workers/runtimes/steps.h"

#include "model_format/histogram.h"
#include "protocol/replica_frames.h"
#include "workers/runtimes/gpu.h"
#include "workers/runtimes/images/decoding.h"
#include "workers/runtimes/predictor.h"
#include "workers/statistics/scores.h"

#include <array>

#include <unistd.h>

namespace trainyard {
namespace {

std::string pixelsOfFile(std::string_view bytes, const ImageInput& image, std::size_t row)
{
    return decodePicture(bytes, phrase("Row %1 (index %2), field '%3'", row + 1, row, image.name), image)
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
            rowCounts.emplace_back(rows.size() / manifest.encodedBytes());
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
    auto values = featureValuesFor(predictor.manifest());
    const RowBatch rows = readSample(job.inputs.at("table"));
    const Numbers predicted = predictor.predict(rows);
    for (std::size_t feature = 0; const auto& codec : predictor.codec().columns()) {
        const Numbers meanings = meaningsOf(codec, rows);
        const Labels written = codec.feature().categorical && contains(meanings, kUnseen)
                                   ? rows.labels(codec.feature().name)
                                   : Labels();
        for (std::size_t row = 0; row < meanings.size(); ++row)
            values[feature].add(meanings[row], written.empty() ? "" : written[row].value_or(""));
        ++feature;
    }
    const auto likeliest =
        classes.empty() ? std::vector<std::size_t>() : likeliestClasses(predicted, classes.size());
    for (const double value : classes.empty() ? predicted : Numbers(likeliest.begin(), likeliest.end()))
        values.back().add(value);
    std::vector<Histogram> histograms;
    std::ranges::transform(values, std::back_inserter(histograms), Histogram::of);
    writeFile(job.outputs.at("json"), jsonText({{"version", kProfileVersion}, {"histograms", histograms}}));
}

void serveModel(const WorkerJob& job)
{
    const Predictor predictor(job.inputs.at("model").path, job.threads, hasGpuGrant());
    const FileDescriptor endpoint(STDIN_FILENO);
    const auto send = [&](std::string_view answers) {
        std::string frame;
        appendFrame(frame, FrameKind::Batch, answers);
        writeAll(endpoint, frame, "to the endpoint");
    };
    // The first pass is slow, and shows a model that cannot run before it gets traffic.
    predictor.predictEncoded(std::string(predictor.manifest().encodedBytes(), '\0'));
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
