#include "protocol/bucket.h"

#include "base/json.h"
#include "protocol/depot_wire.h"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <sys/file.h>

namespace trainyard {
namespace {

// rclone's exit codes for a folder and a file that are not there.
constexpr std::array kAbsentCodes = {3, 4};

bool mentionsAny(const std::string& text, const Strings& signs)
{
    return std::ranges::any_of(signs,
                               [&](const std::string& sign) { return text.find(sign) != std::string::npos; });
}

Error rcloneFailure(const std::string& url, const std::string& complaints)
{
    std::string cause = split(trimmed(complaints), '\n').back();
    if (const auto start = cause.find("Failed to"); start != std::string::npos)
        cause.erase(0, start);
    const bool passing =
        mentionsAny(cause, {"dial tcp", "timeout", "connection reset", "EOF", "StatusCode: 50"}) &&
        !mentionsAny(cause, {"credentials"});
    return {passing ? ErrorCode::Unreachable : ErrorCode::BadInput,
            phrase("Cannot use %1: %2", url, shortened(cause, 600))};
}

} // namespace

bool isBucketUrl(std::string_view text)
{
    const std::string scheme = lowered(text.substr(0, 5));
    return scheme == "s3://" || scheme == "gs://";
}

Bucket::Bucket(std::string url, const Environment& credentials)
    : m_url(std::move(url)), m_environment(credentials)
{
    m_environment.merge(currentEnvironment());
    while (m_url.size() > 5 && m_url.ends_with('/'))
        m_url.pop_back();
    if (!isBucketUrl(m_url) || m_url.size() == 5 || m_url[5] == '/' || contains(split(m_url, '/'), ".."))
        throw badInput(
            phrase("Write a bucket as s3://BUCKET/PATH or gs://BUCKET/PATH, not '%1'.", shortened(m_url)));
}

Bucket Bucket::operator/(const std::string& name) const
{
    return {m_url + "/" + name, m_environment};
}

std::string Bucket::remote() const
{
    return (lowered(m_url).starts_with("s3")
                ? ":s3,env_auth=true,no_check_bucket=true:"
                : ":gcs,env_auth=true,no_check_bucket=true,bucket_policy_only=true:") +
           m_url.substr(5);
}

std::string Bucket::rclone(const Strings& arguments) const
{
    const auto program =
        findProgram("rclone", m_environment.contains("PATH") ? m_environment.at("PATH") : "");
    if (!program)
        throw badInput(phrase("%1 needs rclone, which is not on the PATH.", m_url));
    const TemporaryPath log(fs::temp_directory_path());
    writeFile(log.path(), {}, 0600);
    Command command{
        {*program, "--log-file", log.path(), "--retries=1", "--low-level-retries=2", "--contimeout=15s"},
        m_environment};
    command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
    CommandOutcome outcome = runToEnd(command, std::chrono::hours(24 * 7));
    if (outcome.exitCode != 0 && !contains(kAbsentCodes, outcome.exitCode))
        throw rcloneFailure(m_url, outcome.output + readFile(log.path()));
    return outcome.exitCode == 0 ? std::move(outcome.output) : std::string();
}

std::vector<Bucket::Object> Bucket::list() const
{
    const std::string text = rclone(
        {"lsjson", "-R", "--files-only", "--no-mimetype", "--use-server-modtime", "--hash", "--", remote()});
    std::vector<Object> objects;
    for (const auto& entry : text.empty() ? Json() : parseJson(text, "rclone's listing"))
        objects.push_back({entry.at("Path"), entry.at("Size"), entry.at("ModTime"),
                           jsonText({entry.at("Size"), entry.at("ModTime"), member(entry, "Hashes")})});
    return objects;
}

void Bucket::upload(const fs::path& source) const
{
    rclone({"copyto", "--copy-links", "--no-check-dest", "--", fs::canonical(source), remote()});
}

void Bucket::download(const fs::path& destination) const
{
    rclone({"copyto", "--ignore-existing", "--", remote(), fs::absolute(destination)});
}

std::string Bucket::read(std::uint64_t offset, std::size_t maxBytes) const
{
    return rclone({"cat", phrase("--offset=%1", offset), phrase("--count=%1", maxBytes), "--", remote()});
}

void Bucket::remove() const
{
    rclone({"delete", "--", remote()});
}

void Bucket::mirror(const fs::path& cache, const std::function<void(const fs::path&)>& use) const
{
    const fs::path folder = cache / toText(std::hash<std::string>()(m_url));
    fs::create_directories(folder);
    const auto lock = openFile(folder / "lock", O_WRONLY | O_CREAT);
    ::flock(lock.get(), LOCK_EX);

    Json stamps;
    for (const auto& object : list())
        stamps[object.name] = m_url + object.stamp;
    if (stamps.empty())
        throw Error(ErrorCode::NotFound, phrase("There is nothing at %1.", m_url));
    const fs::path copy = folder / "copy";
    const Json before = Json::parse(readRange(folder / "stamps", 0, SIZE_MAX), nullptr, false);
    if (before != stamps || !fs::exists(copy)) {
        fs::remove(folder / "stamps");
        for (const auto& file : stampsBelow(copy)) {
            if (!stamps.contains(file.name) || member(before, file.name) != stamps.at(file.name))
                fs::remove(pathInside(copy, file.name));
        }
        // Where there was a folder, there may now be one object.
        if (stampsBelow(copy).empty())
            removeTree(copy);
        download(copy);
        replaceFile(folder / "stamps", jsonText(stamps));
    }
    use(copy);
}

} // namespace trainyard
