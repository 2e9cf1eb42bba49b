#include "launch/bucket_depot.h"

#include "base/shell.h"
#include "launch/agent_depot.h"

#include <QDateTime>

#include <set>

namespace trainyard {
namespace {

constexpr auto kArchiveEnding = ".tar";

// It follows `remote`, `job`, `needs` and `script`.
constexpr auto kCarryingScript = R"sh(
set -u
TRAINYARD_DEPOT=$(mktemp -d) && export TRAINYARD_DEPOT && cd "$TRAINYARD_DEPOT" || exit
trap 'cd /; chmod -R u+w "$TRAINYARD_DEPOT"; rm -rf "$TRAINYARD_DEPOT"' EXIT
certificates=${SSL_CERT_DIR:-/etc/ssl/certs:/etc/pki/tls/certs}${TRAINYARD_CERTIFICATES:+:$TRAINYARD_CERTIFICATES}
carry() { SSL_CERT_DIR=$certificates rclone --quiet "$@"; }
command -v rclone >/dev/null || { echo "rclone is not on this node's PATH." >&2; exit 1; }
printf '%s\n' "$needs" | while IFS= read -r name; do
    mkdir -p "${name%/*}" && carry cat "$remote/$name.tar" | tar -xf - -C "${name%/*}" || exit
done || exit
plan=$job/node-$TRAINYARD_NODE.json
(umask 77 && carry moveto "$remote/$plan" "$plan") && mkdir -p "$job/reports" "$job/orders" || exit
send() {
    if [ -z "$(ls "$job/checkpoints" 2>/dev/null)" ]; then
        :
    elif [ "$TRAINYARD_NODE" = 0 ]; then
        carry sync --retries 1 "$job/checkpoints" "$remote/$job/checkpoints"
    else
        # Only what this node has written, and not those that all have started from.
        carry sync --retries 1 --max-age "$(($(date +%s) - started + 1))s" "$job/checkpoints" \
            "$remote/$job/node-checkpoints/$TRAINYARD_NODE"
    fi
    carry copy --local-no-check-updated "$job/reports" "$remote/$job/reports"
}
started=$(date +%s)
sh -c "$script" &
node=$!
trap 'kill -TERM $node' TERM INT
while kill -0 $node 2>/dev/null; do
    began=$(date +%s)
    send
    carry copy "$remote/$job/orders" "$job/orders"
    sleep $((1 + $(date +%s) - began)) &
    wait $!
done
wait $node
status=$?
# That format keeps fractions of a second, but BusyBox's tar has only its own.
format=--format=posix
tar $format --version >/dev/null 2>&1 || format=
for made in files outputs model; do
    [ -d "$job/$made" ] || continue
    tar $format -chf "$job/made.tar" -C "$job" "$made" &&
        carry copyto "$job/made.tar" "$remote/$job/$made/$TRAINYARD_NODE.tar" || exit
done
send && exit $status
)sh";

void runTar(Strings arguments)
{
    arguments.insert(arguments.begin(), findProgram("tar", environmentValue("PATH")).value_or("/bin/tar"));
    if (const auto outcome = runToEnd({arguments, currentEnvironment()}, std::chrono::hours(24));
        outcome.exitCode != 0)
        throw badInput(std::string(trimmed(outcome.output)));
}

} // namespace

BucketDepot::BucketDepot(std::string url, Credentials credentials)
    : m_url(Bucket(std::move(url), {}).url()), m_credentials(std::move(credentials))
{
}

Strings BucketDepot::missing(const Strings& names)
{
    Strings absent;
    std::ranges::copy_if(names, std::back_inserter(absent),
                         [&](const std::string& name) { return at(name + kArchiveEnding).list().empty(); });
    return absent;
}

void BucketDepot::put(const std::string& name, const fs::path& source)
{
    const TemporaryPath draft(fs::temp_directory_path());
    const fs::path member = fs::path(name).filename();
    fs::create_directories(draft.path() / "in");
    fs::permissions(draft.path(), fs::perms::owner_all);
    fs::create_symlink(source, draft.path() / "in" / member);
    runTar({"-chf", draft.path() / "archive", "-C", draft.path() / "in", "--", member});
    at(name + kArchiveEnding).upload(draft.path() / "archive");
}

bool BucketDepot::get(const std::string& name, const fs::path& destination)
{
    const TemporaryPath draft(destination.parent_path());
    at(name).download(draft.path());
    std::error_code absent;
    fs::rename(draft.path(), destination, absent);
    return !absent;
}

std::map<int, fs::path> BucketDepot::getMade(const std::string& name, const fs::path& parent)
{
    std::map<int, fs::path> made;
    if (!get(name, parent / "archives"))
        return made;
    for (const auto& archive : fs::directory_iterator(parent / "archives")) {
        const auto node = static_cast<int>(parseInteger(archive.path().stem().native()).value_or(0));
        fs::create_directory(made[node] = parent / toText(node));
        runTar({"-xf", archive.path(), "--no-same-owner", "--strip-components=1", "-C", made[node]});
        fs::remove(archive);
    }
    return made;
}

void BucketDepot::discard(const std::string& name)
{
    at(name + kArchiveEnding).remove();
}

void BucketDepot::write(const std::string& name, std::string_view bytes)
{
    const TemporaryPath draft(fs::temp_directory_path());
    writeFile(draft.path(), bytes, 0600);
    at(name).upload(draft.path());
}

std::string BucketDepot::read(const std::string& name, std::uint64_t offset, std::size_t maxBytes)
{
    return at(name).read(offset, maxBytes);
}

std::vector<FileStamp> BucketDepot::list(const std::string& folder)
{
    std::vector<FileStamp> files;
    for (const auto& object : at(folder).list())
        files.push_back(
            {object.name, object.size,
             QDateTime::fromString(object.modified.c_str(), Qt::ISODate).toMSecsSinceEpoch() * 1'000'000 +
                 // Its clock counts seconds, within which the content may change again.
                 static_cast<std::int64_t>(std::hash<std::string>()(object.stamp) % 1'000'000)});
    return files;
}

void BucketDepot::remove(const std::string& name)
{
    at(name).remove();
}

std::string BucketDepot::carrying(const JobRequest& job) const
{
    return phrase("remote=%1\njob=%2\nneeds=%3\nscript=%4%5", shellQuoted(Bucket(m_url, {}).remote()),
                  shellQuoted(job.folder), shellQuoted(join(job.needs, "\n")), shellQuoted(job.script),
                  kCarryingScript);
}

} // namespace trainyard
