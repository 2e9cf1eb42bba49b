#include "features/registry/archive_file.h"
#include "features/registry/batch_prediction.h"
#include "features/registry/export_privacy.h"
#include "features/registry/lineage.h"
#include "features/registry/model_archive.h"
#include "features/registry/model_signatures.h"
#include "features/registry/registry_views.h"
#include "features/tracking/run_secrets.h"
#include "pipeline/submission.h"
#include "pipeline/yaml_tree.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

// What goes into the archive, below its one folder.
class Contents {
public:
    Contents(const Storage& storage, std::string top, fs::path scratch)
        : m_storage(storage), m_top(std::move(top)), m_scratch(std::move(scratch))
    {
    }

    // From now on, credentials stay out, and so does data among the code.
    void keepPrivate(Strings secrets) { m_secrets = std::move(secrets); }
    const Strings& leftOut() const { return m_leftOut; }

    // Each returns what the manifest says of the part.
    Json add(const std::string& part, const fs::path& root)
    {
        FileTree tree = scanTree(root, FileHasher(m_storage.workspace.digestMemo()));
        std::erase_if(tree.entries, [&](const TreeEntry& entry) {
            const bool leftOut = isPrivate(part, root, entry);
            if (leftOut)
                m_leftOut.push_back(pathOf(part, entry));
            return leftOut;
        });
        for (const auto& entry : tree.entries)
            addFile(pathOf(part, entry), pathOf(root, entry), entry.digest);
        Json listed = tree.toJson();
        listed["digest"] = tree.digest();
        return listed;
    }

    Json addStored(const std::string& part, const std::string& digest)
    {
        if (!m_storage.artifacts.holds(digest))
            throw Error(ErrorCode::Conflict,
                        Tr::tr("The stored files of the version's %1 are missing or damaged.", part));
        return add(part, m_storage.artifacts.path(digest));
    }

    void addText(const std::string& name, const std::string& text)
    {
        writeFile(m_scratch / name, text);
        addFile(name, m_scratch / name, digestOf(text));
    }

    fs::path write()
    {
        addText("SHA256SUMS", std::string(m_sums));
        fs::path archive = m_scratch / "archive";
        writeArchive(archive, m_files);
        return archive;
    }

private:
    bool isPrivate(const std::string& part, const fs::path& root, const TreeEntry& entry) const
    {
        if (!m_secrets || entry.path.empty())
            return false;
        if (part != "pipeline")
            return part == "model" && isCredentialFile(entry.path, pathOf(root, entry), {});
        if (!entry.path.starts_with("code/"))
            return false;
        // Without code/STEP, since a step may have any name.
        const fs::path name = entry.path.substr(entry.path.find('/', entry.path.find('/') + 1) + 1);
        return isDataFile(name) || isCredentialFile(name, pathOf(root, entry), *m_secrets);
    }

    void addFile(const std::string& path, const fs::path& source, const std::string& digest)
    {
        m_files[phrase("%1/%2", m_top, path)] = source;
        // As sha256sum writes an awkward name.
        const std::string escaped = replaced(replaced(path, "\\", "\\\\"), "\n", "\\n");
        m_sums += phrase("%1%2  %3\n", escaped == path ? "" : "\\", digest, escaped);
    }

    const Storage& m_storage;
    std::string m_top;
    fs::path m_scratch;
    std::map<std::string, fs::path> m_files;
    std::string m_sums;
    std::optional<Strings> m_secrets;
    Strings m_leftOut;
};

struct Record {
    ModelVersion version;
    api::VersionDetails details;
    Json lineage;
    Json submission;
    Json params;
};

Record recordOf(const Storage& storage, const std::string& reference)
{
    Reader reader(storage.workspace);
    const ModelVersion version = reader.registry.resolve(reference);
    const auto run = reader.runs.findRun(version.run);
    Record record{version, versionDetails(storage.artifacts, reader.registry, version),
                  lineageWithPaths(reader, version), reader.runs.submission(version.run),
                  run ? run->params : Json()};
    // Where things lie on this machine is of no use on another.
    for (auto& step : record.lineage) {
        for (auto& output : step["outputs"])
            output.erase("path");
        for (auto& path : step["paths"])
            path = fs::path(plainText(path)).filename().native();
    }
    return record;
}

void maskTexts(Json& value, const SecretMask& mask)
{
    if (value.is_string()) {
        value = mask.applyTo(plainText(value));
    } else if (value.is_structured()) {
        for (auto& inner : value)
            maskTexts(inner, mask);
    }
}

Strings secretsOf(const Storage& storage, const Record& record)
{
    Json settings = Json::array({record.params});
    for (const auto& step : record.lineage)
        settings.push_back({member(step, "parameters"), member(step, "command"), member(step, "env")});
    // Its other steps, and its parameters' defaults.
    Problems ignored;
    if (const auto file = record.submission.is_null()
                              ? std::nullopt
                              : parseYaml(Submission::fromJson(record.submission).source.text, ignored)) {
        settings.push_back(file->toJson());
    }
    Strings secrets = secretsAround(storage.workspace);
    std::ranges::move(secretsNamedIn(settings), std::back_inserter(secrets));
    return secrets;
}

void writePipeline(const Storage& storage, const Record& record, const SecretMask& mask,
                   const fs::path& folder)
{
    fs::create_directory(folder);
    writeFile(folder / kLineageFile, jsonText(record.lineage, 2) + "\n");
    if (record.submission.is_null())
        return;
    writeFile(folder / "pipeline.yaml", mask.applyTo(Submission::fromJson(record.submission).source.text));
    writeFile(folder / "params.json", jsonText(record.params, 2) + "\n");
    for (const auto& step : record.lineage) {
        FileTree code{.folder = true};
        for (const auto& [path, marked] : member(step, "code").items()) {
            const Strings words = split(plainText(marked), ' ');
            if (storage.artifacts.holds(words.front()))
                code.entries.push_back(
                    {.path = path, .digest = words.front(), .executable = words.size() > 1});
        }
        storage.artifacts.copyOut(code, folder / "code" / replaced(plainText(step.at("step")), "/", "."));
    }
}

// Rows that the model was evaluated on, or else trained on.
std::optional<std::string> tableForSamples(const Storage& storage, const Record& record)
{
    Strings tables;
    for (const auto& evaluation : record.details.evaluations)
        tables.push_back(evaluation.table.value_or(""));
    for (const auto& step : record.lineage)
        tables.push_back(plainText(member(member(member(step, "inputs"), "train"), "digest")));
    for (const auto& table : tables) {
        if (isDigest(table) && storage.artifacts.holds(table))
            return table;
    }
    return std::nullopt;
}

bool writeSamples(Storage& storage, const Record& record, std::int64_t rows, const fs::path& folder)
{
    // Any other model may run code when it is loaded, which an export must not.
    const auto files = runnableFiles(storage.artifacts, record.version.digest);
    const auto table = files && files->isBuiltIn() ? tableForSamples(storage, record) : std::nullopt;
    if (!table)
        return false;
    const TemporaryPath work(folder.parent_path());
    fs::create_directory(work.path());
    fs::create_directory(folder);
    const JobInput sample{folder / "rows.parquet", {}, Tr::tr("The sample")};
    runWorker("trainyard-table",
              {"table.sql",
               {{"query", {{"text", "FROM scored LIMIT $1"}, {"values", Json::array({rows})}}}},
               {{"scored", {storage.artifacts.path(*table), *table, sample.label}}},
               {},
               {{"table", sample.path}}},
              work.path());
    fs::rename(predictFile(storage, record.version, sample, {}, work.path()).csv, folder / "predictions.csv");
    // An archive holds no links.
    if (fs::is_directory(sample.path)) {
        fs::rename(sample.path, work.path() / "linked");
        fs::copy(work.path() / "linked", sample.path, fs::copy_options::recursive);
    }
    return true;
}

} // namespace

fs::path exportVersion(Storage& storage, const std::string& reference, const ExportChoices& choices,
                       const fs::path& folder)
{
    Record record = recordOf(storage, reference);
    const Strings secrets = secretsOf(storage, record);
    const SecretMask mask(secrets);
    maskTexts(record.lineage, mask);
    maskTexts(record.params, mask);
    api::ModelVersion& summary = record.details.summary;
    summary.description = mask.applyTo(summary.description);
    for (auto& label : summary.labels)
        label.second = mask.applyTo(label.second);
    const ModelVersion& version = record.version;
    constexpr std::size_t kLongestFolder = 200;
    Contents contents(storage, phrase("%1-%2", shortened(version.name, kLongestFolder), version.version),
                      folder);
    if (!choices.allFiles)
        contents.keepPrivate(secrets);
    Json manifest = {{"format", version.threshold ? kModelArchiveFormat : kFirstArchiveFormat},
                     {"evaluations", Json::array()}};
    const Json details = api::encode(record.details);
    for (const auto* field :
         {"name", "version", "description", "labels", "metrics", "aliases", "created", "author", "schema"})
        manifest[field] = details.at(field);
    if (version.threshold)
        manifest["threshold"] = details.at("threshold");

    manifest["model"] = contents.addStored("model", version.digest);
    // Its evaluations know it by the digest of all its files.
    if (!contents.leftOut().empty())
        manifest["model"]["whole_digest"] = version.digest;
    for (const auto& evaluation : record.details.evaluations) {
        Json& listed = manifest["evaluations"];
        listed.push_back(contents.addStored(phrase("evaluations/%1", listed.size() + 1), evaluation.digest));
        listed.back()["created"] = evaluation.created;
    }
    // An imported version passes on what came with it.
    if (!version.origin.pipeline.empty()) {
        manifest["pipeline"] = contents.addStored("pipeline", version.origin.pipeline);
    } else if (!record.lineage.empty()) {
        writePipeline(storage, record, mask, folder / "pipeline");
        manifest["pipeline"] = contents.add("pipeline", folder / "pipeline");
    }
    if (choices.sampleRows > 0 && writeSamples(storage, record, choices.sampleRows, folder / "samples"))
        manifest["samples"] = contents.add("samples", folder / "samples");
    else if (choices.sampleRows > 0 && !version.origin.samples.empty())
        manifest["samples"] = contents.addStored("samples", version.origin.samples);

    manifest["left_out"] = contents.leftOut();
    contents.addText("MODEL_CARD.md",
                     modelCard(record.details, lineageView(record.lineage), contents.leftOut()));
    contents.addText(kArchiveManifest, jsonText(manifest, 2) + "\n");
    return contents.write();
}

api::OnnxExport exportAsOnnx(const Storage& storage, const std::string& reference)
{
    const Record record = recordOf(storage, reference);
    const ModelVersion& version = record.version;
    if (!storage.artifacts.holds(version.digest))
        throw Error(ErrorCode::Conflict,
                    Tr::tr("The stored files of the version's %1 are missing or damaged.", "model"));
    const TemporaryPath folder(storage.workspace.scratch());
    fs::create_directory(folder.path());
    WorkerJob job{"onnx.export",
                  {{"model_missing", missingWordsIn(record.lineage)}},
                  {{"model", {storage.artifacts.path(version.digest), version.digest, version.reference()}}},
                  {},
                  {{"onnx", folder.path() / "onnx"}, {"json", folder.path() / "json"}}};
    if (const auto table = tableForSamples(storage, record))
        job.inputs["table"] = {storage.artifacts.path(*table), *table, Tr::tr("The version's table")};
    const Strings warnings = runWorker("trainyard-model", job, folder.path());

    Json report = parseJson(readFile(job.outputs.at("json")), "The export's report");
    report["digest"] = storage.artifacts.keep(job.outputs.at("onnx")).digest();
    report["warnings"] = warnings;
    return api::decodeReport<api::OnnxExport>(report);
}

} // namespace trainyard
