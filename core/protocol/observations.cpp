#include "protocol/observations.h"

#include "base/clock.h"
#include "base/json.h"

#include <algorithm>

#include <sys/stat.h>

namespace trainyard {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Observations, packages, connections, listened, variables, gap)

namespace {

constexpr int kObservationsVersion = 1;

// The agent has no libcrypto, and these hashes only have to notice an edit.
std::size_t mixed(std::size_t hash, std::string_view bytes)
{
    return hash * 1'099'511'628'211U + std::hash<std::string_view>()(bytes);
}

std::set<std::string> namesIn(const fs::path& folder)
{
    std::set<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::end(entry);
         entry.increment(error))
        names.insert(entry->path().filename());
    return names;
}

// A file system's clock moves in ticks, which some count in whole seconds.
bool isWithinLastTick(const timespec& time)
{
    return now() - static_cast<double>(time.tv_sec) - static_cast<double>(time.tv_nsec) / 1e9 <
           (time.tv_nsec == 0 ? 2 : 0.02);
}

std::string describeChange(const std::string& path, const FileState& before)
{
    const FileState current = stateOfPath(path);
    if (before.isAbsent() || current.isAbsent())
        return phrase(before.isAbsent() ? "%1 appeared" : "%1 was removed", path);
    return phrase(
        !before.isFile() && before.shape == current.shape ? "the files in %1 changed" : "%1 changed", path);
}

Strings packageChanges(Packages before, const std::string& folder)
{
    Strings changes;
    for (const auto& [name, version] : packagesIn(folder, folder)) {
        const auto old = before.extract(name);
        if (!old || old.mapped() != version)
            changes.push_back(phrase("package %1 %2 → %3", name, old ? old.mapped() : "unset", version));
    }
    for (const auto& [name, version] : before)
        changes.push_back(phrase("package %1 %2 → unset", name, version));
    return changes;
}

} // namespace

FileState stateOfPath(const std::string& path, std::uint64_t* size)
{
    struct stat status{};
    if (::lstat(path.c_str(), &status) != 0)
        return {errno == EACCES ? "forbidden" : "absent"};
    FileState state;
    std::error_code error;
    if (S_ISLNK(status.st_mode)) {
        state.shape = phrase("link to %1, ", fs::read_symlink(path, error));
        if (::stat(path.c_str(), &status) != 0)
            return state;
    }
    if (S_ISDIR(status.st_mode)) {
        // What is opened from inside it is recorded under this name.
        state.shape += "folder " + fs::canonical(path, error).native();
    } else if (S_ISREG(status.st_mode)) {
        state.shape += phrase("file %1 %2", status.st_mode & 0777U, status.st_size);
        // No program can set the change time back. The device is left out, as each NFS client has its own.
        state.stamp = phrase("%1 %2.%3 %4.%5", status.st_ino, status.st_mtim.tv_sec, status.st_mtim.tv_nsec,
                             status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
        state.recent = isWithinLastTick(status.st_ctim);
        if (size)
            *size = static_cast<std::uint64_t>(status.st_size);
    } else {
        state.shape += S_ISFIFO(status.st_mode) ? "pipe" : "special";
    }
    return state;
}

std::string contentHash(const std::string& file)
{
    std::size_t hash = 0;
    try {
        streamFile(file, [&](std::string_view bytes) { hash = mixed(hash, bytes); });
    } catch (const Error&) {
        return "unreadable";
    }
    return toText(hash);
}

std::string listingHash(const std::string& folder)
{
    std::size_t hash = 0;
    for (const auto& name : namesIn(folder))
        hash = name == "__pycache__" ? hash : mixed(hash, name);
    return toText(hash);
}

bool stillHolds(const std::string& path, const FileState& state)
{
    const FileState current = stateOfPath(path);
    if (current.shape != state.shape)
        return false;
    if (!state.isFile())
        return state.content.empty() || state.content == listingHash(path);
    if (current.stamp == state.stamp && !state.recent)
        return true;
    return (current.stamp == state.stamp || !state.timed) && !state.content.empty() &&
           state.content == contentHash(path);
}

bool isPackageFolder(std::string_view path)
{
    return path.ends_with("/site-packages") || path.ends_with("/dist-packages");
}

Packages packagesIn(const std::string& path, const fs::path& location)
{
    Packages packages;
    if (const std::string parent = fs::path(path).parent_path().filename(); parent.starts_with("python3."))
        packages["python"] = parent.substr(std::string_view("python").size());
    for (const auto& entry : namesIn(location)) {
        if (!entry.ends_with(".dist-info") && !entry.ends_with(".egg-info"))
            continue;
        const Strings words = split(fs::path(entry).stem().native(), '-');
        packages.emplace(lowered(words[0]), words.size() > 1 ? words[1] : "");
    }
    return packages;
}

void Observations::merge(const Observations& other)
{
    for (const auto& [path, state] : other.files) {
        FileState& own = files.try_emplace(path, state).first->second;
        if (own.shape != state.shape || own.stamp != state.stamp) {
            gap = phrase("%1 changed while it ran", path);
            continue;
        }
        own.content = own.content.empty() ? state.content : own.content;
        own.timed = own.timed || state.timed;
        own.recent = own.recent || state.recent;
    }
    packages.insert(other.packages.begin(), other.packages.end());
    connections.insert(other.connections.begin(), other.connections.end());
    listened.insert(other.listened.begin(), other.listened.end());
    gap = gap.empty() ? other.gap : gap;
}

Packages Observations::allPackages() const
{
    Packages all;
    for (const auto& folder : packages)
        all.insert(folder.second.begin(), folder.second.end());
    return all;
}

Strings Observations::changes() const
{
    constexpr std::size_t kEnough = 20;
    Strings found;
    Strings explained;
    for (const auto& [folder, before] : packages) {
        const Strings changed = files.contains(folder) ? packageChanges(before, folder) : Strings();
        found.insert(found.end(), changed.begin(), changed.end());
        if (!changed.empty())
            explained.push_back(folder);
    }
    for (auto file = files.begin(); file != files.end() && found.size() < kEnough; ++file) {
        const auto holdsIt = [&](const std::string& folder) { return file->first.starts_with(folder); };
        if (std::ranges::none_of(explained, holdsIt) && !stillHolds(file->first, file->second))
            found.push_back(describeChange(file->first, file->second));
    }
    return found;
}

// The files, which are many, follow the rest as plain fields that each end in a zero byte. CBOR, since names
// need not be UTF-8.
void Observations::save(const fs::path& file) const
{
    std::string fields;
    for (const auto& [path, state] : files) {
        for (const std::string* field : {&path, &state.shape, &state.stamp, &state.content})
            fields.append(*field) += '\0';
        fields.append(state.timed ? "t" : "").append(state.recent ? "r" : "") += '\0';
    }
    Json record = *this;
    record.update({{"version", kObservationsVersion}, {"file_bytes", fields.size()}});
    std::string bytes;
    Json::to_cbor(record, bytes);
    writeFile(file, bytes + fields);
}

Observations Observations::load(const fs::path& file)
{
    const std::string bytes = sizeOrZero(file) > 0 ? readFile(file) : "";
    const Json record = Json::from_cbor(bytes, false, false);
    if (member(record, "version") != kObservationsVersion ||
        record.at("file_bytes") != bytes.size() - Json::to_cbor(record).size())
        return {.gap = "there is no record of what it read"};
    auto seen = record.get<Observations>();
    std::string_view fields =
        std::string_view(bytes).substr(bytes.size() - record.at("file_bytes").get<std::size_t>());
    const auto next = [&] {
        const std::string_view field = fields.substr(0, fields.find('\0'));
        fields.remove_prefix(std::min(field.size() + 1, fields.size()));
        return std::string(field);
    };
    while (!fields.empty()) {
        std::string path = next();
        FileState state{next(), next(), next()};
        const std::string marks = next();
        state.timed = marks.starts_with('t');
        state.recent = marks.ends_with('r');
        seen.files.emplace_hint(seen.files.end(), std::move(path), std::move(state));
    }
    return seen;
}

} // namespace trainyard
