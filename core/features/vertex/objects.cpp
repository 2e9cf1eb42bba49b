#include "features/vertex/objects.h"

#include "base/content/file_copy.h"
#include "protocol/secrets.h"
#include "store/durability.h"

#include <QDateTime>
#include <QRegularExpression>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>

namespace trainyard::vertex {
namespace {

constexpr auto kFactsAttribute = "user.trainyard";

// As a file system would read it. Scripts often join names with one slash too many.
std::string normalName(const std::string& name)
{
    constexpr std::size_t kLongest = 1024;
    Strings parts = split(name, '/');
    std::erase(parts, "");
    if (name.size() > kLongest || contains(parts, "..") || contains(parts, ".") ||
        name.find('\0') != std::string::npos)
        throw badInput(
            phrase("An object's name has up to %1 bytes, and no part that is . or .., unlike '%2'.", kLongest,
                   shortened(name)));
    return join(parts, "/") + (name.ends_with('/') && !parts.empty() ? "/" : "");
}

std::int64_t microseconds(const timespec& time)
{
    return (time.tv_sec * 1'000'000) + (time.tv_nsec / 1000);
}

// A name that ends in a slash stands for an empty folder.
std::optional<Object> objectAt(const fs::path& file, const std::string& name)
{
    struct stat status{};
    if (::stat(file.c_str(), &status) != 0 ||
        (name.ends_with('/') ? !S_ISDIR(status.st_mode) : !S_ISREG(status.st_mode)))
        return std::nullopt;
    Object object{name, name.ends_with('/') ? 0 : static_cast<std::uint64_t>(status.st_size),
                  microseconds(status.st_mtim)};
    std::string text(4096, '\0');
    text.resize(std::max<ssize_t>(0, ::getxattr(file.c_str(), kFactsAttribute, text.data(), text.size())));
    // A write through /gcs leaves the facts of the earlier content behind.
    if (const Json stored = Json::parse(text, nullptr, false);
        member(stored, "generation") == object.generation)
        object.facts = stored.at("facts");
    return object;
}

void storeFacts(const fs::path& file, const Json& facts)
{
    const auto object = objectAt(file, "file");
    const std::string text =
        jsonText({{"version", 1}, {"generation", object ? object->generation : 0}, {"facts", facts}});
    if (::setxattr(file.c_str(), kFactsAttribute, text.data(), text.size(), 0) != 0 &&
        !member(facts, "metadata").empty())
        throw badInput(systemError("keep the metadata of", "the object").what());
}

// Calls `visit` with each file and folder whose name starts with `prefix`. `folder` is where its last slash
// leads.
void visitPrefix(const fs::path& folder, const std::string& prefix,
                 const std::function<void(const fs::path&, const std::string&)>& visit)
{
    const std::string base = prefix.substr(0, prefix.rfind('/') + 1);
    std::error_code absent;
    for (fs::recursive_directory_iterator entry(folder, absent); entry != fs::end(entry);
         entry.increment(absent)) {
        const std::string name = base + entry->path().lexically_relative(folder).native();
        if (name.starts_with(prefix))
            visit(*entry, name);
        else
            entry.disable_recursion_pending();
    }
}

} // namespace

Address Address::of(const std::string& uri)
{
    if (!uri.starts_with("gs://") && !uri.starts_with("/gcs/"))
        throw badInput(
            phrase("Write a place in a bucket as gs://BUCKET/PATH, not '%1'.", shortened(uri, 200)));
    const auto slash = std::min(uri.find('/', 5), uri.size());
    return {uri.substr(5, slash - 5), normalName(uri.substr(slash))};
}

Objects::Objects(Storage& storage, std::string bucket) : m_storage(storage), m_name(std::move(bucket))
{
    static const QRegularExpression form(R"(\A[a-z0-9][a-z0-9._-]{0,221}\z)");
    if (!form.match(QString::fromStdString(m_name)).hasMatch())
        throw badInput(
            phrase("A bucket's name has only a-z, 0-9, '.', '_' and '-', unlike '%1'.", shortened(m_name)));
    if (const auto mapped = Resources(storage.database).find(kMappedBuckets, m_name))
        m_real.emplace(textAt(mapped->body, "url"), Secrets(storage.workspace.root()).credentials());
}

fs::path Objects::pathOf(const std::string& name) const
{
    const std::string normal = normalName(name);
    if (m_name != kArtifactsBucket)
        return m_storage.workspace.cloudBuckets() / m_name / normal;
    const auto slash = normal.find('/');
    const fs::path artifact = m_storage.artifacts.path(normal.substr(0, slash));
    return slash == std::string::npos ? artifact : artifact / normal.substr(slash + 1);
}

void Objects::requireWritable() const
{
    if (m_name == kArtifactsBucket)
        throw Error(ErrorCode::Forbidden,
                    phrase("gs://%1 holds the outputs of steps, and can only be read.", m_name));
}

std::vector<Object> Objects::list(const std::string& given) const
{
    std::string prefix = normalName(given);
    if (m_name == kArtifactsBucket && prefix.find('/') == std::string::npos) {
        if (const auto lone = find(prefix))
            return {*lone};
        prefix += '/';
    }
    const std::string base = prefix.substr(0, prefix.rfind('/') + 1);
    std::vector<Object> objects;
    if (m_real) {
        for (const auto& object : (*m_real / base).list()) {
            const auto time =
                QDateTime::fromString(QString::fromStdString(object.modified), Qt::ISODateWithMs);
            if ((base + object.name).starts_with(prefix))
                objects.push_back({base + object.name, object.size, time.toMSecsSinceEpoch() * 1000});
        }
    } else {
        visitPrefix(pathOf(base), prefix, [&](const fs::path& file, const std::string& name) {
            if (auto object = objectAt(file, name))
                objects.push_back(std::move(*object));
        });
    }
    std::ranges::sort(objects, {}, &Object::name);
    return objects;
}

std::optional<Object> Objects::find(const std::string& name) const
{
    const std::string normal = normalName(name);
    if (!m_real)
        return objectAt(pathOf(normal), normal);
    const auto objects = list(normal);
    return !objects.empty() && objects.front().name == normal ? std::optional(objects.front()) : std::nullopt;
}

Object Objects::get(const std::string& name) const
{
    if (auto object = find(name))
        return *object;
    throw Error(ErrorCode::NotFound,
                phrase("There is no gs://%1/%2.%3", m_name, name,
                       m_real ? ""
                              : " Here that bucket is a folder of the workspace: fill it with `trainyard "
                                "buckets cp`, or map it to the real one."));
}

FileDescriptor Objects::open(const std::string& name) const
{
    if (get(name).name.ends_with('/'))
        return openFile("/dev/null", O_RDONLY);
    if (!m_real)
        return openFile(pathOf(name), O_RDONLY);
    const TemporaryPath copy(m_storage.workspace.scratch());
    (*m_real / normalName(name)).download(copy.path());
    return openFile(copy.path(), O_RDONLY);
}

Object Objects::put(const std::string& name, const fs::path& draft, const Json& facts) const
{
    requireWritable();
    const std::string normal = normalName(name);
    if (normal.empty())
        throw badInput("An object needs a name.");
    if (normal.ends_with('/')) {
        makeFolder(normal);
        return {normal};
    }
    if (m_real) {
        (*m_real / normal).upload(draft);
        Object object = get(normal);
        object.facts = facts;
        return object;
    }
    storeFacts(draft, facts);
    const fs::path file = pathOf(normal);
    std::error_code error;
    fs::create_directories(file.parent_path(), error);
    if (fs::is_directory(file))
        fs::remove(file, error);
    fs::rename(draft, file, error);
    if (error == std::errc::not_a_directory || error == std::errc::is_a_directory)
        throw Error(
            ErrorCode::Conflict,
            phrase("gs://%1/%2 cannot be stored, since here a name cannot be both an object and a folder.",
                   m_name, normal));
    if (error)
        throw badInput(phrase("gs://%1/%2 cannot be stored: %3.", m_name, normal, error.message()));
    noteUnsynced(file);
    return get(normal);
}

void Objects::describe(const std::string& name, const Json& facts) const
{
    requireWritable();
    if (m_real)
        throw Unsupported("The objects of a mapped bucket have no metadata here.");
    storeFacts(pathOf(name), facts);
}

void Objects::remove(const std::string& name) const
{
    requireWritable();
    const std::string normal = get(name).name;
    std::error_code notEmpty;
    if (m_real)
        (*m_real / normal).removeObject();
    else
        fs::remove(pathOf(normal), notEmpty);
}

void Objects::copyOut(const std::string& name, const fs::path& folder) const
{
    const auto lone = name.empty() || name.ends_with('/') ? std::nullopt : find(name);
    const std::string prefix = normalName(name + "/");
    const std::vector<Object> objects = lone ? std::vector{*lone} : list(prefix);
    if (objects.empty())
        throw Error(ErrorCode::NotFound, phrase("There is nothing at gs://%1/%2.", m_name, name));
    for (const auto& object : objects) {
        const fs::path copy =
            folder / (lone ? lastPart(object.name) : normalName(object.name.substr(prefix.size())));
        fs::create_directories(copy.parent_path());
        if (m_real)
            (*m_real / object.name).download(copy);
        else
            copyContent(pathOf(object.name), copy, 0644);
    }
}

void Objects::makeFolder(const std::string& name) const
{
    if (std::error_code isObject; !m_real && m_name != kArtifactsBucket)
        fs::create_directories(pathOf(name), isObject);
}

std::string Objects::state(const std::string& prefix) const
{
    if (m_name == kArtifactsBucket)
        return digestOf(prefix);
    // To ask a real bucket would hold up other steps.
    if (m_real)
        return randomHex(64);
    std::map<std::string, std::string> stamps;
    const auto note = [&](const fs::path& path, const std::string& name) {
        if (struct stat status{}; ::stat(path.c_str(), &status) == 0)
            stamps[name] = phrase("%1 %2 %3", status.st_size, status.st_ino, microseconds(status.st_ctim));
    };
    fs::path folder = pathOf(prefix.substr(0, prefix.rfind('/') + 1));
    visitPrefix(folder, normalName(prefix), note);
    // Otherwise a step that writes there would not run again once its file has been removed.
    for (; stamps.empty() && folder.has_relative_path(); folder = folder.parent_path())
        note(folder, {});
    return digestOf(jsonText(stamps));
}

Strings bucketNames(const Workspace& workspace)
{
    Strings names;
    std::error_code absent;
    for (const auto& entry : fs::directory_iterator(workspace.cloudBuckets(), absent)) {
        if (const std::string name = entry.path().filename(); !name.starts_with('.'))
            names.push_back(name);
    }
    std::ranges::sort(names);
    return names;
}

fs::path draftPath(const Workspace& workspace, const std::string& id)
{
    if (!isDigest(id + id))
        throw badInput(phrase("'%1' names no upload.", shortened(id)));
    fs::create_directories(workspace.cloudDrafts());
    return workspace.cloudDrafts() / id;
}

} // namespace trainyard::vertex
