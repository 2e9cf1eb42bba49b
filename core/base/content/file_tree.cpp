#include "base/content/file_tree.h"

#include "base/content/stat_index.h"
#include "base/text.h"

#include <algorithm>

namespace trainyard {

namespace {

// JSON holds only UTF-8, and a file's name may be any bytes. Such a name becomes an array of them.
Json nameToJson(const std::string& name)
{
    const bool ascii = std::ranges::all_of(name, [](unsigned char byte) { return byte < 0x80; });
    if (ascii || Json::parse(jsonText(name)).get<std::string>() == name)
        return name;
    return std::vector<unsigned char>(name.begin(), name.end());
}

std::string nameFromJson(const Json& json)
{
    if (!json.is_array())
        return json;
    const auto bytes = json.get<std::vector<unsigned char>>();
    return {bytes.begin(), bytes.end()};
}

bool staysInside(const std::string& path)
{
    return path.find('\0') == std::string::npos &&
           std::ranges::none_of(split(path, '/'),
                                [](const auto& part) { return part.empty() || part == "." || part == ".."; });
}

} // namespace

std::string FileTree::digest() const
{
    if (summary)
        return summary->digest;
    if (!folder)
        return entries.at(0).digest;
    Hasher hasher;
    hasher.add("trainyard folder 1\n");
    std::string line;
    for (const auto& entry : entries) {
        line.assign(entry.digest).append(entry.executable ? " x " : " - ").append(entry.path).push_back('\0');
        hasher.add(line);
    }
    for (const auto& path : emptyFolders)
        hasher.add("empty " + path + '\0');
    return hasher.finish();
}

std::uint64_t FileTree::size() const
{
    std::uint64_t total = summary ? summary->size : 0;
    for (const auto& entry : entries)
        total += entry.size;
    return total;
}

Json FileTree::toJson() const
{
    if (summary)
        return {{"folder", true}, {"digest", summary->digest}, {"size", summary->size}};
    Json json = {{"folder", folder}, {"entries", Json::array()}};
    Json& listed = json["entries"];
    for (const auto& entry : entries) {
        Json& item = listed.emplace_back();
        item["path"] = nameToJson(entry.path);
        item["digest"] = entry.digest;
        item["size"] = entry.size;
        item["executable"] = entry.executable;
        item["interpreter"] = entry.interpreter;
    }
    for (const auto& path : emptyFolders)
        json["empty_folders"].push_back(nameToJson(path));
    return json;
}

Json FileTree::toShortJson() const
{
    return folder ? FileTree{.folder = true, .summary = TreeSummary{digest(), size()}}.toJson() : toJson();
}

FileTree FileTree::fromJson(const Json& json)
{
    const auto malformed = [](const std::string& name) {
        return badInput(phrase("A snapshot has a malformed entry, '%1'.", shortened(name)));
    };
    FileTree tree{.folder = json.at("folder")};
    if (tree.folder && !json.contains("entries")) {
        const TreeSummary& stored = tree.summary.emplace(TreeSummary{json.at("digest"), json.at("size")});
        if (!isDigest(stored.digest))
            throw malformed(stored.digest);
        return tree;
    }
    for (const auto& item : json.at("entries")) {
        const TreeEntry& entry = tree.entries.emplace_back(
            TreeEntry{nameFromJson(item.value("path", Json(""))), item.value("digest", ""),
                      item.value("size", std::uint64_t{0}), item.value("executable", false),
                      item.value("interpreter", "")});
        if (!isDigest(entry.digest) || !(tree.folder ? staysInside(entry.path) : entry.path.empty()))
            throw malformed(entry.path);
    }
    if (!tree.folder && tree.entries.size() != 1)
        throw badInput("The snapshot of a file must have one entry.");
    for (const auto& item : member(json, "empty_folders")) {
        if (const std::string& path = tree.emptyFolders.emplace_back(nameFromJson(item));
            !tree.folder || !staysInside(path))
            throw malformed(path);
    }
    std::ranges::sort(tree.entries, {}, &TreeEntry::path);
    std::ranges::sort(tree.emptyFolders);
    return tree;
}

FileTree hashFiles(const fs::path& root, const Listing& listing, const FileHasher& hasher)
{
    constexpr std::size_t kWorthAnIndex = 100;
    const std::int64_t settled = settledBefore();
    StatIndex index(listing.files.size() < kWorthAnIndex ? fs::path() : hasher.indexOf(root));
    FileTree tree{.folder = listing.folder, .emptyFolders = listing.emptyFolders};
    tree.entries.reserve(listing.files.size());
    for (const auto& file : listing.files) {
        TreeEntry& entry =
            tree.entries.emplace_back(TreeEntry{file.path, {}, file.version.size, file.executable});
        if (index.recall(file.version, entry))
            continue;
        const fs::path location = pathOf(root, entry);
        entry.digest = hasher.digest(location);
        if (const std::string head = file.executable ? readRange(location, 0, 256) : "";
            head.starts_with("#!"))
            entry.interpreter = trimmed(split(head.substr(2), '\n').front());
    }
    index.save(listing, tree, settled);
    return tree;
}

FileTree scanTree(const fs::path& root, const FileHasher& hasher, const PathFilter& leaveOut)
{
    return hashFiles(root, listTree(root, leaveOut), hasher);
}

fs::path pathOf(const fs::path& root, const TreeEntry& entry)
{
    return entry.path.empty() ? root : root / entry.path;
}

} // namespace trainyard
