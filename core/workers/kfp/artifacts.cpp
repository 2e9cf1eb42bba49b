#include "workers/kfp/artifacts.h"

#include "containers/kfp_conventions.h"

#include <algorithm>

namespace trainyard::kfp {
namespace {

constexpr int kRecordVersion = 1;
// The SDK describes a dataset or a model for Kubeflow's own pages in such a file, and mentions it in the
// metadata.
constexpr auto kPreviewEnding = ".kfp-preview.json";
constexpr auto kPreviewMember = "_kfp_preview";

// Links are followed, and the copies can be changed, which stored files cannot.
void copyTree(const fs::path& from, const fs::path& to)
{
    if (!fs::is_directory(from)) {
        fs::copy_file(from, to);
        fs::permissions(to, fs::perms::owner_write, fs::perm_options::add);
        return;
    }
    fs::create_directory(to);
    for (const auto& entry : fs::directory_iterator(from))
        copyTree(entry.path(), to / entry.path().filename());
}

void stage(const fs::path& content, const fs::path& companion, const fs::path& place, const TaskFolder& task,
           Json& staged)
{
    // Loops inside loops collect lists of lists, and a component takes one list.
    if (fs::is_directory(companion)) {
        for (int index = 0; fs::exists(companion / toText(index)); ++index)
            stage(content / toText(index), companion / toText(index), place / toText(index), task, staged);
        return;
    }
    const auto record = ArtifactRecord::read(companion);
    fs::create_directories(task.real / place);
    for (const auto& [name, inside] : record.parts) {
        // The store keeps no empty folder inside another.
        if (const fs::path stored = inside.empty() ? content : content / inside; fs::exists(stored))
            copyTree(stored, task.real / place / name);
        else
            fs::create_directory(task.real / place / name);
    }
    staged.push_back({{"name", record.name},
                      {"type", {{"schemaTitle", record.schema}, {"schemaVersion", "0.0.1"}}},
                      {"uri", record.uri.empty() ? (task.seen / place / record.name).native() : record.uri},
                      {"metadata", record.metadata}});
}

struct Made {
    std::string port;
    ArtifactRecord record;
    fs::path path; // empty when it is elsewhere
};

Made locate(const Json& result, const Json& reported, const TaskFolder& task, const OutsideReader& outside)
{
    const Json& list = member(reported, "artifacts");
    const Json said = list.is_array() && !list.empty() ? list.front() : Json();
    Made made{result.at("port"), {.schema = result.at("schema")}};
    if (member(said, "metadata").is_object()) {
        made.record.metadata = said.at("metadata");
        made.record.metadata.erase(kPreviewMember);
    }
    std::string uri = task.seen / kOutputsFolder / made.port;
    for (const auto* field : {"uri", "customPath", "custom_path"}) {
        if (const Json& given = member(said, field); given.is_string() && !plainText(given).empty())
            uri = plainText(given);
    }
    fs::path seen = fs::path(localPathOf(uri)).lexically_normal();
    seen = seen.has_filename() ? seen : seen.parent_path();
    made.record.name = seen.has_filename() && seen.filename() != "." && seen.filename() != ".."
                           ? seen.filename().native()
                           : made.port;
    made.path = task.realPathOf(seen);
    if (made.path.empty() && seen.has_filename()) {
        if (const fs::path found = outside(seen); fs::exists(found))
            made.path = found;
    }
    if (made.path.empty())
        made.record.uri = uri;
    return made;
}

// Its own path, and those beside it that start with its name and with no longer name of another output.
std::vector<fs::path> partsOf(const Made& made, const std::vector<Made>& all, const TaskFolder& task)
{
    if (made.path.parent_path() != task.real / kOutputsFolder)
        return fs::exists(made.path) ? std::vector{made.path} : std::vector<fs::path>();
    std::vector<fs::path> parts;
    for (const auto& entry : fs::directory_iterator(made.path.parent_path())) {
        const std::string& path = entry.path().native();
        const auto claims = [&](const Made& other) {
            return other.path.parent_path() == made.path.parent_path() &&
                   other.path.native().size() > made.path.native().size() &&
                   path.starts_with(other.path.native());
        };
        if (path.starts_with(made.path.native()) && !path.ends_with(kPreviewEnding) &&
            std::ranges::none_of(all, claims))
            parts.push_back(entry.path());
    }
    return parts;
}

bool holdsLinks(const fs::path& path)
{
    return fs::is_symlink(path) ||
           (fs::is_directory(path) &&
            std::ranges::any_of(fs::recursive_directory_iterator(path),
                                [](const auto& entry) { return entry.is_symlink(); }));
}

} // namespace

void ArtifactRecord::write(const WorkerJob& job, const std::string& port) const
{
    writeFile(job.outputs.at(companionOf(port)), jsonText({{"version", kRecordVersion},
                                                           {"type", schema},
                                                           {"name", name},
                                                           {"metadata", metadata},
                                                           {"uri", uri},
                                                           {"parts", parts}},
                                                          2));
}

ArtifactRecord ArtifactRecord::read(const fs::path& file)
{
    const Json json = parseJson(readFile(file), "An artifact's description");
    if (member(json, "version") != kRecordVersion)
        throw badInput("An artifact was described by another version of Trainyard.");
    return {json.at("type"), json.at("name"), json.at("metadata"), json.at("uri"), json.at("parts")};
}

Json stageArtifacts(const WorkerJob& job, const std::string& port, const TaskFolder& task)
{
    Json staged = Json::array();
    stage(job.inputs.at(port).path, job.inputs.at(companionOf(port)).path, fs::path("inputs") / port, task,
          staged);
    return staged;
}

std::map<std::string, ArtifactRecord> collectArtifacts(const WorkerJob& job, const Json& reported,
                                                       const TaskFolder& task, const OutsideReader& outside)
{
    std::vector<Made> all;
    for (const auto& [key, result] : job.option("results").items()) {
        if (result.contains("schema"))
            all.push_back(locate(result, member(reported, key), task, outside));
    }
    // Outputs may share files, or link to each other's, so nothing is moved until all copies are made.
    std::map<fs::path, fs::path> moves;
    std::map<std::string, ArtifactRecord> records;
    for (const auto& made : all) {
        ArtifactRecord& record = records[made.port] = made.record;
        const fs::path output = job.outputs.at(made.port);
        const auto parts = partsOf(made, all, task);
        const bool alone = parts.size() <= 1 && !isMetrics(record.schema);
        // What lies at an address may have changed, so the steps that take it must get another key.
        if (alone && parts.empty())
            writeFile(output, record.uri.empty() ? "" : phrase("%1, as of %2\n", record.uri, randomHex(16)));
        for (const auto& part : parts) {
            const fs::path inside = alone                      ? ""
                                    : isMetrics(record.schema) ? "content" / part.filename()
                                                               : part.filename();
            const fs::path destination = alone ? output : output / inside;
            record.parts[part.filename()] = inside;
            fs::create_directories(destination.parent_path());
            if (part.parent_path() != task.real / kOutputsFolder || holdsLinks(part) ||
                !moves.emplace(part, destination).second)
                copyTree(part, destination);
        }
        record.write(job, made.port);
    }
    for (const auto& [from, to] : moves)
        fs::rename(from, to);
    return records;
}

} // namespace trainyard::kfp
