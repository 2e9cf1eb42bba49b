#include "features/registry/registry_views.h"

#include "contract/model_reference.h"
#include "model_format/model_files.h"
#include "pipeline/yaml_tree.h"
#include "protocol/worker_job.h"

#include <QProcess>
#include <QRegularExpression>

namespace trainyard {
namespace {

std::optional<std::int64_t> numberOrNull(std::int64_t number)
{
    return number == 0 ? std::nullopt : std::optional(number);
}

api::Metrics metricsIn(const Json& stored)
{
    api::Metrics metrics;
    for (const auto& [name, value] : stored.items())
        metrics.emplace(name, decodeNumber(value));
    return metrics;
}

// Other frameworks have a model.json too, which may hold their weights, and need not even be JSON.
std::string smallFile(const fs::path& file)
{
    constexpr std::size_t kLargest = std::size_t{16} << 20U;
    return fs::is_regular_file(file) && fs::file_size(file) <= kLargest ? readFile(file) : "";
}

Json jsonOrNull(const std::string& text)
{
    try {
        return parseJson(text, "The schema");
    } catch (const Error&) {
        return {};
    }
}

api::ModelSchema manifestSchema(const Json& manifest)
{
    const Json& derivations = member(manifest, "derivations");
    api::ModelSchema schema;
    if (const Json& kind = member(manifest, "kind"); kind.is_string())
        schema.kind = plainText(kind);
    if (const Json& task = member(manifest, "task"); task.is_string())
        schema.task = plainText(task);
    if (const Json& target = member(manifest, "target"); target.is_object())
        schema.target = api::SchemaTarget{member(target, "name"), member(target, "classes")};
    for (const auto& input : member(manifest, "inputs")) {
        if (!input.contains("name"))
            continue;
        api::SchemaInput shown{input.at("name"), member(input, "type")};
        if (input.contains("categories"))
            shown.categories.emplace(input.at("categories"));
        if (member(input, "required").is_boolean())
            shown.required = input.at("required").get<bool>();
        if (input.contains("channels"))
            shown.shape.emplace(
                Json::array({member(input, "height"), member(input, "width"), input.at("channels")}));
        if (const Json& supplied = member(member(derivations, "supplied"), lowered(plainText(shown.name)));
            supplied.contains("step"))
            shown.madeBy = plainText(supplied.at("step"));
        schema.inputs.push_back(std::move(shown));
    }
    const std::string target = lowered(plainText(member(member(manifest, "target"), "name")));
    for (const auto& [name, derivation] : member(derivations, "derived").items()) {
        if (name != target && derivation.contains("sql"))
            schema.derived.push_back({name, plainText(derivation.at("sql"))});
    }
    return schema;
}

api::ModelSchema mlflowSchema(const YamlNode& description)
{
    api::ModelSchema schema{.kind = "mlflow"};
    for (const auto& flavour : description["flavors"].entries) {
        if (flavour.key.text != "python_function")
            schema.kind = flavour.key.text;
    }
    for (const auto& input : jsonOrNull(description["signature"]["inputs"].text)) {
        const Json& tensor = member(input, "tensor-spec");
        api::SchemaInput shown{member(input, "name"),
                               tensor.is_null() ? member(input, "type") : member(tensor, "dtype")};
        if (tensor.contains("shape"))
            shown.shape.emplace(tensor.at("shape"));
        schema.inputs.push_back(std::move(shown));
    }
    return schema;
}

} // namespace

api::ModelSchema schemaOf(const fs::path& folder)
{
    Problems problems;
    if (const auto mlflow = parseYaml(smallFile(folder / "MLmodel"), problems); mlflow && mlflow->isMap())
        return mlflowSchema(*mlflow);
    api::ModelSchema schema = manifestSchema(jsonOrNull(smallFile(folder / kModelManifestFile)));
    if (const auto files = schema.kind ? std::nullopt : findModelFiles(folder)) {
        schema.kind = files->pretrained   ? "transformers"
                      : files->runsCode() ? "pickle"
                                          : kindName(files->kind);
        if (files->language)
            schema.task = "language";
    }
    return schema;
}

Json evaluationReport(const ArtifactStore& artifacts, const std::string& digest)
{
    return digest.empty() ? Json() : jsonOrNull(smallFile(artifacts.path(digest) / kEvaluationFile));
}

std::string positiveClassIn(const Json& report)
{
    const Json& classes = member(report, "classes");
    return member(report, "task") == "binary" && classes.is_array() && classes.size() > 1
               ? plainText(classes[1])
               : "";
}

std::string positiveClassOf(const ArtifactStore& artifacts, const ModelVersion& version)
{
    return version.positive.empty() ? positiveClassIn(evaluationReport(artifacts, version.evaluation))
                                    : version.positive;
}

api::ModelVersion versionSummary(const ArtifactStore& artifacts, const ModelVersion& version)
{
    return {.name = version.name,
            .version = version.version,
            .aliases = version.aliases,
            .metrics = metricsIn(version.metrics),
            .digest = version.digest,
            .path = artifacts.path(version.digest).native(),
            .evaluation = api::textOrNull(version.evaluation),
            .table = api::textOrNull(version.table),
            .positive = api::textOrNull(version.positive),
            .created = version.created,
            .description = version.description,
            .labels = version.labels.get<api::Texts>(),
            .author = version.author,
            .origin = version.origin,
            .run = version.run,
            .threshold = version.threshold};
}

api::VersionDetails versionDetails(const ArtifactStore& artifacts, Registry& registry,
                                   const ModelVersion& version)
{
    api::VersionDetails view{versionSummary(artifacts, version), schemaOf(artifacts.path(version.digest)),
                             registry.usersOf(version)};
    view.summary.positive = api::textOrNull(positiveClassOf(artifacts, version));
    for (const auto& evaluation : registry.evaluations(version))
        view.evaluations.push_back({.digest = evaluation.digest,
                                    .table = api::textOrNull(evaluation.table),
                                    .positive = api::textOrNull(evaluation.positive),
                                    .metrics = metricsIn(evaluation.metrics),
                                    .created = evaluation.created});
    return view;
}

api::HistoryEntry historyView(const HistoryEntry& entry)
{
    return {.id = entry.id,
            .name = entry.model,
            .kind = entry.kind,
            .alias = api::textOrNull(entry.alias),
            .version = numberOrNull(entry.version),
            .previous = numberOrNull(entry.previous),
            .digest = api::textOrNull(entry.digest),
            .time = entry.time,
            .author = entry.cause.author,
            .run = api::textOrNull(entry.run),
            .step = api::textOrNull(entry.stepName),
            .note = entry.cause.note,
            .evidence = entry.cause.evidence};
}

std::vector<VersionTerm> parseVersionTerms(const std::string& text)
{
    constexpr std::size_t kLongestSearch = 2000;
    if (text.size() > kLongestSearch)
        throw badInput(phrase("A search may have %1 bytes at most.", kLongestSearch));
    static const QRegularExpression spaced(QStringLiteral(R"(\s*([<>]=?|=)\s*)"));
    static const QRegularExpression prefixed(QStringLiteral("^(label|alias|source|run):(.+)$"),
                                             QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression comparison(QStringLiteral("^(.+?)([<>]=?)(.*)$"));
    std::vector<VersionTerm> terms;
    for (const QString& word : QProcess::splitCommand(QString::fromStdString(text).replace(spaced, "\\1"))) {
        if (const auto parts = prefixed.match(word); parts.hasMatch()) {
            terms.push_back({parts.captured(1).toLower().toStdString(), parts.captured(2).toStdString()});
        } else if (const auto sides = comparison.match(word); sides.hasMatch()) {
            const std::string relation = sides.captured(2).toStdString();
            const auto number = parseNumber(sides.captured(3).toStdString());
            if (!number || !std::isfinite(*number))
                throw badInput(phrase("'%1' needs a number after %2, such as 0.5.",
                                      shortened(word.toStdString()), relation));
            terms.push_back({relation, sides.captured(1).toStdString(), *number});
        } else {
            terms.push_back({"word", plainReference(word.toStdString())});
        }
    }
    return terms;
}

} // namespace trainyard
