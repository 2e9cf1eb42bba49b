#include "workers/export/steps.h"

// Takes the place of this folder's other sources where ONNX Runtime or protozero is absent.
namespace trainyard {

void exportOnnxFile(const WorkerJob&)
{
    throw badInput("This build lacks ONNX Runtime or protozero, so it cannot export to ONNX.");
}

} // namespace trainyard
