#include "base/content/stat_index.h"

#include <algorithm>
#include <cstring>

#include <sys/stat.h>

namespace trainyard {
namespace {

constexpr std::string_view kIndexHeader = "trainyard index 1\n";

// The path and the interpreter follow it.
struct IndexRecord {
    FileVersion version;
    std::array<char, 64> digest{};
    std::uint32_t pathBytes = 0;
    std::uint32_t interpreterBytes = 0;
};

// Enough to notice damage, and much quicker than a digest.
std::string checksumOf(std::string_view records)
{
    return phrase("%1\n", std::hash<std::string_view>()(records));
}

} // namespace

StatIndex::StatIndex(fs::path file) : m_file(std::move(file))
{
    try {
        m_records = readRange(m_file, 0, SIZE_MAX);
    } catch (const Error&) {
        return;
    }
    const std::string_view all = m_records;
    m_next = all.find('\n', kIndexHeader.size()) + 1;
    if (all.substr(0, m_next) != std::string(kIndexHeader) + checksumOf(all.substr(m_next)))
        m_next = all.size();
}

bool StatIndex::recall(const FileVersion& version, TreeEntry& entry)
{
    const std::string_view all = m_records;
    for (IndexRecord record; m_next + sizeof record <= all.size();) {
        std::memcpy(&record, all.data() + m_next, sizeof record);
        const std::string_view texts = all.substr(m_next + sizeof record);
        const int order = texts.substr(0, record.pathBytes).compare(entry.path);
        if (order > 0)
            return false;
        m_next += sizeof record + record.pathBytes + record.interpreterBytes;
        if (order == 0 && record.version == version) {
            entry.digest.assign(record.digest.data(), record.digest.size());
            entry.interpreter = texts.substr(record.pathBytes, record.interpreterBytes);
            ++m_recalled;
            return true;
        }
    }
    return false;
}

void StatIndex::save(const Listing& listing, const FileTree& tree, std::int64_t settled) const
{
    if (m_file.empty() || m_recalled == listing.files.size())
        return;
    std::string records;
    for (std::size_t number = 0; number < tree.entries.size(); ++number) {
        const TreeEntry& entry = tree.entries[number];
        IndexRecord record{.version = listing.files[number].version,
                           .pathBytes = static_cast<std::uint32_t>(entry.path.size()),
                           .interpreterBytes = static_cast<std::uint32_t>(entry.interpreter.size())};
        if (record.version.changed >= settled)
            continue;
        std::ranges::copy(entry.digest, record.digest.begin());
        records.append(reinterpret_cast<const char*>(&record), sizeof record);
        records.append(entry.path).append(entry.interpreter);
    }
    ::mkdir(m_file.parent_path().c_str(), S_IRWXU);
    const TemporaryPath draft(m_file.parent_path());
    try {
        writeFile(draft.path(), std::string(kIndexHeader) + checksumOf(records) + records, 0600);
        fs::rename(draft.path(), m_file);
    } catch (const std::exception&) {
        // The next scan hashes again.
        return;
    }
}

} // namespace trainyard
