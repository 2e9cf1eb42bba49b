#include "workers/runtimes/steps.h"

#include "model_format/histogram.h"
#include "model_format/raw_rows.h"
#include "protocol/replica_frames.h"
#include "workers/runtimes/gpu.h"
#include "workers/runtimes/images/decoding.h"
#include "workers/runtimes/predictor.h"
#include "workers/runtimes/prepared_tables.h"
#include "workers/statistics/scores.h"

#include <array>
#include <span>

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

// One request of a batch, as the predictor takes it.
struct EncodedRequest {
    std::string rows;
    std::size_t count = 0;
};

// Returns a frame for each request.
Strings scoreTogether(std::span<const EncodedRequest> requests, const Predictor& predictor)
{
    std::string encoded;
    for (const auto& request : requests)
        encoded += request.rows;
    Strings frames(requests.size());
    try {
        const Scores scores = predictor.predictEncoded(encoded);
        const std::size_t rowBytes = predictor.target().width() * sizeof(double);
        for (std::size_t first = 0, place = 0; place < requests.size(); first += requests[place++].count) {
            const std::size_t count = requests[place].count;
            if (scores.answers.empty())
                appendFrame(frames[place], FrameKind::Numbers,
                            {reinterpret_cast<const char*>(scores.numbers.data()) + first * rowBytes,
                             count * rowBytes});
            else
                appendFrame(frames[place], FrameKind::Numbers,
                            jsonText(std::span(scores.answers).subspan(first, count)));
        }
    } catch (const std::exception& exception) {
        const Error error = Error::from(exception);
        // A runtime's process has died, and so the endpoint has to start another replica.
        if (error.code() == ErrorCode::Unreachable)
            throw;
        // One caller's row must not fail the others' requests.
        if (const std::size_t half = requests.size() / 2; half > 0) {
            frames = scoreTogether(requests.first(half), predictor);
            std::ranges::move(scoreTogether(requests.subspan(half), predictor), std::back_inserter(frames));
            return frames;
        }
        const std::string message = split(error.what(), '\n').front();
        if (error.code() != ErrorCode::BadInput)
            logLine(message);
        appendFrame(frames.at(0),
                    error.code() == ErrorCode::BadInput ? FrameKind::Refused : FrameKind::Failed, message);
    }
    return frames;
}

std::string answersTo(std::string_view batch, const Predictor& predictor)
{
    std::vector<EncodedRequest> requests;
    Strings refusals; // empty for a request that is scored
    while (const auto request = takeFrame(batch)) {
        std::string& refusal = refusals.emplace_back();
        try {
            std::string rows = encodedRows(*request, predictor.manifest());
            const std::size_t count = countEncodedRows(predictor.manifest(), rows);
            requests.push_back({std::move(rows), count});
        } catch (const Error& error) {
            appendFrame(refusal, FrameKind::Refused, error.what());
        }
    }
    const Strings scored = scoreTogether(requests, predictor);
    std::string answers;
    for (auto next = scored.begin(); const auto& refusal : refusals)
        answers += refusal.empty() ? *next++ : refusal;
    return answers;
}

} // namespace

void describeModel(const WorkerJob& job)
{
    Predictor(job.inputs.at("model").path, job.threads).manifest().write(job.outputs.at("signature"));
}

void profileTable(const WorkerJob& job)
{
    const Predictor predictor(job.inputs.at("model").path, job.threads);
    const Strings& classes = predictor.target().classes;
    auto values = featureValuesFor(predictor.manifest());
    const JobInput& table = job.inputs.at("table");
    const fs::path fitting = modelForTable(job.inputs.at("model").path, table);
    const bool isPrepared = fitting != job.inputs.at("model").path;
    const RowBatch rows = readSample(table);
    const Scores scores =
        isPrepared ? Predictor(fitting, job.threads).predict(rows) : predictor.predict(rows);
    const Derivations derivations = readDerivations(table);
    const Strings columns = predictor.columnsIn(rows);
    for (std::size_t feature = 0; const auto& codec : predictor.codec().columns()) {
        // The training table may no longer have a raw column.
        const bool isGone =
            isPrepared && (!rows.findColumn(columns[feature]) || derivations.find(columns[feature]));
        const Numbers meanings = isGone ? Numbers() : meaningsOf(codec, rows, nullptr, columns[feature]);
        const Labels written = codec.feature().categorical && contains(meanings, kUnseen)
                                   ? rows.labels(columns[feature])
                                   : Labels();
        for (std::size_t row = 0; row < meanings.size(); ++row)
            values[feature].add(meanings[row], written.empty() ? "" : written[row].value_or(""));
        ++feature;
    }
    auto likeliest =
        classes.empty() ? std::vector<std::size_t>() : likeliestClasses(scores.numbers, classes.size());
    for (std::size_t row = 0; row < likeliest.size() && job.with.contains("threshold"); ++row)
        likeliest[row] = scores.numbers[2 * row + 1] > job.option("threshold") ? 1 : 0;
    for (const double value : classes.empty() ? scores.numbers : Numbers(likeliest.begin(), likeliest.end()))
        values.back().add(value);
    for (const ValueCodec codec(predictor.target().asFeature()); const auto& answer : scores.answers)
        values.back().add(codec.ofJson(answer));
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
    if (predictor.manifest().isBuiltIn())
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
