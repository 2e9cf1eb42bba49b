#include "protocol/bucket.h"

#include "base/json.h"
#include "protocol/depot_wire.h"
#include "protocol/secret_mask.h"
#include "protocol/secrets.h"

#include <algorithm>
#include <array>

#include <fcntl.h>
#include <regex>
#include <sys/file.h>
#include <thread>

namespace trainyard {
namespace {

// rclone's exit codes for a folder and a file that are not there.
constexpr std::array kAbsentCodes = {3, 4};

bool mentionsAny(const std::string& text, const Strings& signs)
{
    return std::ranges::any_of(signs,
                               [&](const std::string& sign) { return text.find(sign) != std::string::npos; });
}

// Stores word their passing troubles in too many ways to list, so this lists the others.
bool isRefusal(int exitCode, const std::string& cause)
{
    static const std::regex status(R"((StatusCode:|status code:|Error|HTTP error) 4(0[0-79]|1\d))");
    constexpr std::array kUsageAndFatalCodes = {2, 7};
    return contains(kUsageAndFatalCodes, exitCode) || std::regex_search(cause, status) ||
           mentionsAny(lowered(cause),
                       {"credential", "accessdenied", "forbidden", "nosuchbucket", "invalid", "x509",
                        "certificate", "failed to create file system", "permission denied", "no space left",
                        "file too large", "quota exceeded", "not a directory", "is a file", "no such file"});
}

Error rcloneFailure(const std::string& url, int exitCode, const std::string& complaints,
                    const Environment& variables)
{
    std::string said = complaints;
    for (const auto& [name, value] : variables) {
        if (isCredentialName(name) && value.size() >= kShortestGuessedSecret && !value.starts_with('/'))
            said = replaced(said, value, kMaskedText);
    }
    std::string cause = split(trimmed(said), '\n').back();
    if (const auto start = cause.find("Failed to"); start != std::string::npos)
        cause.erase(0, start);
    const std::string advice = mentionsAny(cause, {"could not find default credentials"})
                                   ? " Run `gcloud auth application-default login`, or store a key as the "
                                     "secret GOOGLE_APPLICATION_CREDENTIALS."
                                   : "";
    return {isRefusal(exitCode, cause) ? ErrorCode::BadInput : ErrorCode::Unreachable,
            phrase("Cannot use %1: %2%3", url, shortened(cause, 600), advice)};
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
    // Google's library takes that variable for a file's name.
    if (const auto key = m_environment.find("GOOGLE_APPLICATION_CREDENTIALS");
        key != m_environment.end() && trimmed(key->second).starts_with('{')) {
        m_environment["RCLONE_GCS_SERVICE_ACCOUNT_CREDENTIALS"] = key->second;
        m_environment.erase(key);
    }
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

std::optional<std::string> Bucket::rclone(const Strings& arguments) const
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
    for (int tries = 1;; ++tries) {
        CommandOutcome outcome = runToEnd(command, std::chrono::hours(24 * 7));
        if (outcome.exitCode == 0 || contains(kAbsentCodes, outcome.exitCode))
            return outcome.exitCode == 0 ? std::optional(std::move(outcome.output)) : std::nullopt;
        const Error failure = rcloneFailure(
            m_url, outcome.exitCode, readFile(log.path()).empty() ? outcome.output : readFile(log.path()),
            m_environment);
        // A store that is not there at all is the caller's to wait for.
        if (tries == 3 || failure.code() != ErrorCode::Unreachable ||
            mentionsAny(failure.what(), {"dial tcp"}))
            throw Error(failure);
        std::this_thread::sleep_for(std::chrono::seconds(tries));
    }
}

std::vector<Bucket::Object> Bucket::list() const
{
    const auto text = rclone(
        {"lsjson", "-R", "--files-only", "--no-mimetype", "--use-server-modtime", "--hash", "--", remote()});
    // A prefix without objects lists as empty. Only a bucket can be absent.
    if (const Bucket whole(m_url.substr(0, m_url.find('/', 5)), m_environment);
        !text && !whole.rclone({"lsf", "--dirs-only", "--", whole.remote()}))
        throw Error(ErrorCode::NotFound, phrase("There is no bucket %1.", whole.url()));
    std::vector<Object> objects;
    for (const auto& entry : text ? parseJson(*text, "rclone's listing") : Json())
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
    return rclone({"cat", phrase("--offset=%1", offset), phrase("--count=%1", maxBytes), "--", remote()})
        .value_or("");
}

void Bucket::remove() const
{
    rclone({"delete", "--", remote()});
}

void Bucket::removeObject() const
{
    rclone({"deletefile", "--", remote()});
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
