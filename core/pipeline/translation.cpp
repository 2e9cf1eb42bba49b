#include "pipeline/translation.h"

#include "components/container_runtime.h"
#include "pipeline/kfp/pipeline_spec.h"
#include "pipeline/tr.h"
#include "pipeline/vertex_job.h"
#include "pipeline/yaml_writer.h"

namespace trainyard {
namespace {

struct Parsed {
    PipelineTrees trees;
    kfp::Needs needs;
};

Parsed parse(const PipelineSource& source, Problems& problems, Strings& notes)
{
    std::vector<YamlNode> further;
    Parsed parsed{{parseYaml(source.text, problems, &further)}};
    auto& [written, translated] = parsed.trees;
    if (!written)
        return parsed;
    std::vector<const YamlNode*> documents{&*written};
    for (const auto& document : further)
        documents.push_back(&document);

    if (const auto file = kfp::readKfpFile(documents, problems)) {
        kfp::Translation translation{*file, source, problems, notes};
        translated = file->spec.is_null() ? yamlMap({}) : kfp::translatePipeline(translation);
        parsed.needs = std::move(translation.needs);
    } else if (!further.empty()) {
        problems.push_back(secondDocumentProblem(further.front()));
        written.reset();
    } else if (isVertexJob(*written)) {
        translated = translateVertexJob(*written, problems, notes);
    }
    return parsed;
}

} // namespace

PipelineTrees parsePipeline(const PipelineSource& source, Problems& problems, Strings& notes)
{
    return parse(source, problems, notes).trees;
}

void requireRunnable(const PipelineSource& source, const Environment& caller, bool noContainers)
{
    Problems problems;
    Strings notes;
    const auto [unset, imageOnly] = parse(source, problems, notes).needs;
    Strings lacks;
    for (const auto& name : unset)
        lacks.push_back(Tr::tr("Parameter '%1' has no value. Give it one with -p %1=VALUE.", name));
    if (!imageOnly.empty() && (noContainers || !kfp::ContainerRuntime::find(caller)))
        lacks.push_back(Tr::tr("These steps cannot run without Podman or Docker, because their programs are "
                               "inside their images: %1.",
                               join(imageOnly)));
    if (!lacks.empty())
        throw badInput(join(lacks, "\n"));
}

} // namespace trainyard
