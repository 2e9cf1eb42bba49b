#include "base/units.h"
#include "contract/artifacts.h"
#include "features/runs/feature.h"
#include "pipeline/compute.h"
#include "store/upkeep/artifact_use.h"
#include "store/upkeep/disk_room.h"

namespace trainyard {
namespace {

Strings findMissingArtifacts(const Storage& storage, const api::FindMissingArtifacts& asked)
{
    const auto& [digests, sizes, hold] = asked.body;
    if (!hold.empty())
        holdArtifacts(hold, digests);
    Strings missing;
    double bytes = 0;
    for (std::size_t number = 0; number < digests.size(); ++number) {
        if (storage.artifacts.holds(digests[number]))
            continue;
        missing.push_back(digests[number]);
        bytes += number < sizes.size() ? sizes[number] : 0;
    }
    if (const auto room = static_cast<double>(freeBytes(storage.workspace).value_or(UINT64_MAX));
        bytes > room)
        throw Error(ErrorCode::TooLarge,
                    phrase("The files need %1, and the disk of the workspace %2 has only %3 free. Make room, "
                           "as with `trainyard gc`.",
                           bytesText(bytes), storage.workspace.root(), bytesText(room)));
    return missing;
}

// A client reads the answer only once it has sent everything, so after a failure the rest is still read.
void readToTheEnd(const Request& request, const ByteSink& sink)
{
    std::exception_ptr failure;
    request.readBody([&](std::string_view bytes) {
        try {
            if (!failure)
                sink(bytes);
        } catch (const Error&) {
            failure = std::current_exception();
        }
    });
    if (failure)
        std::rethrow_exception(failure);
}

api::UploadedArtifact uploadArtifact(const Storage& storage, const api::UploadArtifact& asked,
                                     const Request& request)
{
    bool read = false;
    try {
        storage.artifacts.receive(asked.digest, [&](const ByteSink& sink) {
            read = true;
            readToTheEnd(request, sink);
        });
    } catch (const Error&) {
        if (!read)
            request.readBody([](std::string_view) {});
        throw;
    }
    return {asked.digest};
}

api::UploadedBatch uploadBatch(const Storage& storage, const api::UploadBatch& /*asked*/,
                               const Request& request)
{
    constexpr std::size_t kLargestBatch = std::size_t{64} << 20U;
    constexpr std::size_t kLongestHeader = 100;
    std::string body;
    readToTheEnd(request, [&](std::string_view bytes) {
        if (body.append(bytes).size() > kLargestBatch)
            throw Error(ErrorCode::TooLarge, phrase("A batch may have %1 MB at most.", kLargestBatch >> 20U));
    });
    std::size_t count = 0;
    for (std::string_view rest = body; !rest.empty(); ++count) {
        const std::size_t end = rest.substr(0, kLongestHeader).find('\n');
        const Strings header = split(rest.substr(0, std::min(end, kLongestHeader)), ' ');
        const std::int64_t size = header.size() == 2 ? parseInteger(header[1]).value_or(-1) : -1;
        if (end == std::string_view::npos || size < 0 || std::cmp_greater(size, rest.size() - end - 1))
            throw badInput(
                "Each file of a batch is a line with its digest and its size, and then that many bytes.");
        const std::string_view content = rest.substr(end + 1, static_cast<std::size_t>(size));
        storage.artifacts.receive(header[0], [&](const ByteSink& sink) { sink(content); });
        rest.remove_prefix(end + 1 + content.size());
    }
    return {count};
}

api::AssembledFolder assembleFolder(const Storage& storage, const api::AssembleFolder& asked)
{
    const FileTree tree = FileTree::fromJson(asked.body);
    storage.artifacts.assemble(tree);
    return {tree.digest(), tree.size()};
}

} // namespace

Routes uploadRoutes(Storage& storage)
{
    return {
        serve(api::findMissingArtifacts, findMissingArtifacts, storage),
        serve(api::uploadBatch, uploadBatch, storage),
        serve(api::assembleFolder, assembleFolder, storage),
        serve(api::uploadArtifact, uploadArtifact, storage),
    };
}

} // namespace trainyard
