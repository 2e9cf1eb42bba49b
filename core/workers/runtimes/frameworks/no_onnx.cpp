#include "workers/runtimes/runtime.h"

// Takes the place of onnx.cpp where ONNX Runtime is absent.
namespace trainyard {

std::unique_ptr<Runtime> loadOnnx(const ModelFiles&, const RuntimeSetup&)
{
    throw badInput("This build has no ONNX Runtime, so it cannot run this model.");
}

} // namespace trainyard
