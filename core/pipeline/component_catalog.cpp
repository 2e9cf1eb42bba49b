#include "pipeline/catalogs.h"
#include "qt/tr.h"

namespace trainyard {
namespace {

using enum OptionKind;

StepType translatedStep(std::string name, std::string summary, std::vector<Option> options)
{
    options.insert(options.end(),
                   {{"parameters", Data, Tr::tr("The type and the default of each parameter.")},
                    {"arguments", Data, Tr::tr("The parameters' values.")},
                    {"templates", Data, Tr::tr("Values that hold Kubeflow's placeholders.")},
                    {"context", Data, Tr::tr("What the placeholders need to know of the run.")}});
    StepType type{.name = std::move(name),
                  .summary = std::move(summary),
                  .runner = Runner::ComponentWorker,
                  .namedInputs = PortType::Any,
                  .options = std::move(options)};
    type.namedOutputs = true;
    return type;
}

} // namespace

std::vector<StepType> componentSteps()
{
    std::vector<StepType> types{
        translatedStep("kfp.component",
                       Tr::tr("Runs a component of a Kubeflow pipeline, in its container or on this host."),
                       {{"image", Text, Tr::tr("The container image.")},
                        {"install", Text, Tr::tr("The script that installs its Python packages.")},
                        {"sdk", Text, Tr::tr("The version of kfp that it expects its image to have.")},
                        {"command", Data, Tr::tr("The program, in place of the image's entry point.")},
                        {"args", Data, Tr::tr("The program's arguments.")},
                        {"env", Data, Tr::tr("Environment variables.")},
                        {"secrets", Texts, Tr::tr("Variables that it takes from the caller's environment.")},
                        {"artifacts", Data, Tr::tr("The port of each input artifact.")},
                        {"results", Data, Tr::tr("The port and the type of each output.")},
                        {"cache_key", Data, Tr::tr("Stands for its inputs and its code in the cache key.")}}),
        translatedStep("kfp.importer",
                       Tr::tr("Brings a file or a folder into a Kubeflow pipeline as an artifact."),
                       {{"path", Path, Tr::tr("The file or folder, if it is known before the run.")},
                        {"name", Text, Tr::tr("Its name.")},
                        {"folder", Text, Tr::tr("Where a relative path starts that only the run knows.")},
                        {"port", Text, Tr::tr("The output that it goes to."), "artifact"},
                        {"schema", Text, Tr::tr("The artifact's type."), "system.Artifact"},
                        {"metadata", Data, Tr::tr("The artifact's metadata.")}})};
    types.front().usesGpu = true;
    types.push_back(
        {.name = "vertex.upload",
         .summary = Tr::tr("Registers the model that a Vertex AI training job has left in a bucket."),
         .outputs = {{"version", PortType::Value}},
         .options = {{"request", Data, Tr::tr("The request, as the SDK sent it.")}},
         .alwaysRuns = true});
    types.push_back({.name = "vertex.predict",
                     .summary = Tr::tr("Carries out a Vertex AI batch prediction job."),
                     .outputs = {{"counts", PortType::Value}},
                     .options = {{"request", Data, Tr::tr("The request, as the SDK sent it.")}},
                     .alwaysRuns = true});
    return types;
}

} // namespace trainyard
