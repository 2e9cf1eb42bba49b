#include "content/file_tree.h"

#include "base/text.h"

#include <algorithm>

namespace trainyard {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(TreeEntry, path, digest, size, executable, interpreter)

namespace {

constexpr std::size_t kMaxEntries = 1'000'000;

class Scanner {
public:
    Scanner(const FileHasher& hasher, const PathFilter& leaveOut) : m_hasher(hasher), m_leaveOut(leaveOut) {}

    void scan(const fs::path& location, const fs::path& inside)
    {
        std::error_code error;
        const auto status = fs::status(location, error);
        if (error)
            throw badInput(phrase("Cannot read %1: %2.", location, error.message()));
        if (fs::is_directory(status))
            scanFolder(location, inside);
        else if (fs::is_regular_file(status))
            addFile(location, inside, (status.permissions() & fs::perms::owner_exec) != fs::perms::none);
        else
            throw badInput(phrase("%1 is neither a file nor a folder.", location));
    }

    FileTree tree;

private:
    void scanFolder(const fs::path& location, const fs::path& inside)
    {
        tree.folder = true;
        m_ancestors.push_back(fs::canonical(location));
        if (std::ranges::count(m_ancestors, m_ancestors.back()) > 1)
            throw badInput(phrase("%1 links back to a folder that holds it.", location));
        std::error_code error;
        for (const auto& child : fs::directory_iterator(location, error)) {
            if (!m_leaveOut || !m_leaveOut(child.path()))
                scan(child.path(), inside / child.path().filename());
        }
        if (error)
            throw badInput(phrase("Cannot read %1: %2.", location, error.message()));
        m_ancestors.pop_back();
    }

    void addFile(const fs::path& location, const fs::path& inside, bool executable)
    {
        if (tree.entries.size() == kMaxEntries)
            throw Error(ErrorCode::TooLarge, phrase("A folder may hold %1 files at most.", kMaxEntries));
        TreeEntry entry{inside, m_hasher.digest(location), fs::file_size(location), executable, {}};
        if (const std::string head = executable ? readRange(location, 0, 256) : ""; head.starts_with("#!"))
            entry.interpreter = trimmed(split(head.substr(2), '\n').front());
        tree.entries.push_back(std::move(entry));
    }

    const FileHasher& m_hasher;
    const PathFilter& m_leaveOut;
    std::vector<fs::path> m_ancestors;
};

bool staysInside(const std::string& path)
{
    return path.find('\0') == std::string::npos &&
           std::ranges::none_of(split(path, '/'),
                                [](const auto& part) { return part.empty() || part == "." || part == ".."; });
}

} // namespace

std::string FileTree::digest() const
{
    if (!folder)
        return entries.at(0).digest;
    Hasher hasher;
    hasher.add("trainyard folder 1\n");
    for (const auto& entry : entries)
        hasher.add(phrase("%1 %2 %3", entry.digest, entry.executable ? "x" : "-", entry.path) + '\0');
    return hasher.finish();
}

std::uint64_t FileTree::size() const
{
    std::uint64_t total = 0;
    for (const auto& entry : entries)
        total += entry.size;
    return total;
}

Json FileTree::toJson() const
{
    return {{"folder", folder}, {"entries", entries}};
}

FileTree FileTree::fromJson(const Json& json)
{
    FileTree tree{json.at("folder"), json.at("entries")};
    if (!tree.folder && tree.entries.size() != 1)
        throw badInput("The snapshot of a file must have one entry.");
    for (const auto& entry : tree.entries) {
        if (!isDigest(entry.digest) || !(tree.folder ? staysInside(entry.path) : entry.path.empty()))
            throw badInput(phrase("A snapshot has a malformed entry, '%1'.", shortened(entry.path)));
    }
    std::ranges::sort(tree.entries, {}, &TreeEntry::path);
    return tree;
}

FileTree scanTree(const fs::path& root, const FileHasher& hasher, const PathFilter& leaveOut)
{
    Scanner scanner(hasher, leaveOut);
    scanner.scan(root, {});
    std::ranges::sort(scanner.tree.entries, {}, &TreeEntry::path);
    return std::move(scanner.tree);
}

fs::path pathOf(const fs::path& root, const TreeEntry& entry)
{
    return entry.path.empty() ? root : root / entry.path;
}

} // namespace trainyard
