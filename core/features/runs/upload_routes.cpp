#include "base/units.h"
#include "features/runs/feature.h"
#include "pipeline/compute.h"
#include "store/upkeep/artifact_use.h"
#include "store/upkeep/disk_room.h"

namespace trainyard {
namespace {

Response missingDigests(const Storage& storage, const Request& request)
{
    const Json body = request.json();
    const Strings digests = body.at("digests");
    const auto sizes = body.value("sizes", std::vector<double>());
    if (const std::string hold = body.value("hold", ""); !hold.empty())
        holdArtifacts(hold, digests);
    Json missing = Json::array();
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

// A client that is still sending hears no answer, so the rest is read after a failure.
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

Response uploadFile(const Storage& storage, const Request& request)
{
    bool read = false;
    try {
        storage.artifacts.receive(request.path.at("digest"), [&](const ByteSink& sink) {
            read = true;
            readToTheEnd(request, sink);
        });
    } catch (const Error&) {
        if (!read)
            request.readBody([](std::string_view) {});
        throw;
    }
    return Json{{"digest", request.path.at("digest")}};
}

Response uploadBatch(const Storage& storage, const Request& request)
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
    return Json{{"files", count}};
}

Response assembleFolder(const Storage& storage, const Request& request)
{
    const FileTree tree = FileTree::fromJson(request.json());
    storage.artifacts.assemble(tree);
    return Json{{"digest", tree.digest()}, {"size", tree.size()}};
}

} // namespace

Routes uploadRoutes(Storage& storage)
{
    const auto shared = std::ref(storage);
    return {
        {"POST", "/artifacts/missing", Role::Runner, std::bind_front(missingDigests, shared)},
        {"POST", "/artifacts/batch", Role::Runner, std::bind_front(uploadBatch, shared)},
        {"POST", "/artifacts/folders", Role::Runner, std::bind_front(assembleFolder, shared)},
        {"PUT", "/artifacts/:digest", Role::Runner, std::bind_front(uploadFile, shared)},
    };
}

} // namespace trainyard
