#include "pipeline/translation.h"
#include "pipeline/vertex_job.h"

namespace trainyard {

PipelineTrees parsePipeline(const PipelineSource& source, Problems& problems, Strings& notes)
{
    PipelineTrees trees{parseYaml(source.text, problems)};
    if (trees.written && isVertexJob(*trees.written))
        trees.translated = translateVertexJob(*trees.written, problems, notes);
    return trees;
}

} // namespace trainyard
