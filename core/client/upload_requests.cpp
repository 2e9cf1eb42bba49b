#include "client/upload_requests.h"

#include "contract/artifacts.h"

#include <sys/stat.h>

namespace trainyard {
namespace {

class Uploader {
public:
    Uploader(EngineClient& client, std::string hold) : m_client(client), m_hold(std::move(hold)) {}

    void add(const LocalTree& local)
    {
        for (const auto& entry : local.tree->entries)
            m_files.try_emplace(entry.digest, File{pathOf(local.root, entry), entry.size});
    }

    // Uploads the files that were added, and returns those of `folders` that the engine lacks.
    Strings send(const Strings& folders = {})
    {
        Strings lacking;
        for (const auto& digest : askForMissing(folders)) {
            if (const auto file = m_files.find(digest); file != m_files.end())
                sendFile(digest, file->second);
            else
                lacking.push_back(digest);
        }
        sendBatch();
        m_files.clear();
        return lacking;
    }

private:
    static constexpr std::uint64_t kLargestInBatch = std::uint64_t{256} * 1024;
    static constexpr std::size_t kBatchBytes = std::size_t{8} << 20U;

    struct File {
        fs::path path;
        std::uint64_t size = 0;
    };

    // A sparse file takes less room than its size.
    static std::uint64_t roomFor(const File& file)
    {
        struct stat status{};
        if (file.size <= kLargestInBatch || ::stat(file.path.c_str(), &status) != 0)
            return file.size;
        return std::min(file.size, static_cast<std::uint64_t>(status.st_blocks) * 512);
    }

    Strings askForMissing(Strings digests)
    {
        std::vector<double> sizes(digests.size());
        for (const auto& [digest, file] : m_files) {
            digests.push_back(digest);
            sizes.push_back(static_cast<double>(roomFor(file)));
        }
        if (digests.empty())
            return {};
        return m_client.call(api::findMissingArtifacts, {{std::move(digests), std::move(sizes), m_hold}});
    }

    void sendFile(const std::string& digest, const File& file)
    {
        try {
            if (file.size > kLargestInBatch) {
                m_client.call(api::uploadArtifact, {digest, {.file = file.path}});
                return;
            }
            const std::string content = readFile(file.path);
            if (digestOf(content) != digest)
                throw Error(ErrorCode::Conflict, "The file changed while it was being read.");
            m_batch.append(phrase("%1 %2\n", digest, content.size())).append(content);
        } catch (const Error& error) {
            throw Error(error.code(), phrase("%1: %2", file.path, error.what()));
        }
        if (m_batch.size() >= kBatchBytes)
            sendBatch();
    }

    void sendBatch()
    {
        if (!m_batch.empty())
            m_client.call(api::uploadBatch, {{.bytes = std::exchange(m_batch, {})}});
    }

    EngineClient& m_client;
    std::string m_hold;
    std::map<std::string, File> m_files; // by digest
    std::string m_batch;
};

} // namespace

void uploadTrees(EngineClient& client, const std::vector<LocalTree>& trees, const std::string& hold)
{
    Uploader uploader(client, hold);
    std::map<std::string, const LocalTree*> folders;
    for (const auto& local : trees) {
        if (local.whole)
            folders[local.tree->digest()] = &local;
        else
            uploader.add(local);
    }
    const Strings lacking = uploader.send(keysOf(folders));
    for (const auto& digest : lacking)
        uploader.add(*folders.at(digest));
    uploader.send();
    for (const auto& digest : lacking)
        client.call(api::assembleFolder, {.body = folders.at(digest)->tree->toJson()});
}

} // namespace trainyard
