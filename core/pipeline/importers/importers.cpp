#include "pipeline/importers/importers.h"

#include "pipeline/importers/kfp/pipeline_spec.h"
#include "pipeline/importers/vertex_job.h"
#include "pipeline/yaml_writer.h"

namespace trainyard {
namespace {

using Documents = std::vector<const YamlNode*>;

std::optional<YamlNode> importKubeflow(const Documents& documents, const PipelineSource& source,
                                       Pipeline& pipeline, Problems& problems)
{
    const auto file = kfp::readKfpFile(documents, problems);
    if (!file)
        return std::nullopt;
    kfp::Translation translation{*file, source, problems, pipeline.notes};
    YamlNode translated = file->spec.is_null() ? yamlMap({}) : kfp::translatePipeline(translation);
    pipeline.needs = std::move(translation.needs);
    return translated;
}

std::optional<YamlNode> importVertexJob(const Documents& documents, const PipelineSource& /*source*/,
                                        Pipeline& pipeline, Problems& problems)
{
    if (documents.size() > 1 || !isVertexJob(*documents.front()))
        return std::nullopt;
    return translateVertexJob(*documents.front(), problems, pipeline.notes);
}

} // namespace

PipelineReading readPipeline(const PipelineSource& source)
{
    return readPipeline(source, {importKubeflow, importVertexJob});
}

PipelineReading readAndCheckFiles(const PipelineSource& source)
{
    PipelineReading reading = readPipeline(source);
    checkFiles(reading);
    return reading;
}

} // namespace trainyard
