#include "engine/step_outputs.h"

#include "pipeline/tr.h"
#include "protocol/worker_job.h"

namespace trainyard {
namespace {

constexpr std::uint64_t kMaxValueBytes = std::uint64_t{64} * 1024;

void checkOutput(const Port& port, const fs::path& path)
{
    if (!fs::exists(path))
        throw badInput(
            Tr::tr("ended without writing its output '%1' to the path in ${{ outputs.%1 }}", port.name));
    const bool isFile = fs::is_regular_file(path);
    if (port.type == PortType::Table && !(isFile && readRange(path, 0, 4) == "PAR1")) {
        throw badInput(
            Tr::tr("its output '%1' is declared a table but is not a Parquet file. For CSV, declare a "
                   "file and add a table.read step",
                   port.name));
    }
    if (port.type == PortType::Value && !(isFile && fs::file_size(path) <= kMaxValueBytes))
        throw badInput(Tr::tr("its output '%1' is declared a value, so it must be a file of at most %2 bytes",
                              port.name, kMaxValueBytes));
    if (port.type == PortType::Evaluation && !fs::exists(path / kEvaluationFile))
        throw badInput(
            Tr::tr("its output '%1' is declared an evaluation but holds no %2", port.name, kEvaluationFile));
}

// A number, true, false, a list or a map keeps its type. Anything else is text.
Json valueIn(const fs::path& path)
{
    const std::string text(trimmed(readFile(path)));
    return Json::accept(text) ? parseJson(text, "A value") : Json(text);
}

} // namespace

Artifacts storeOutputs(const AttemptContext& context)
{
    Artifacts outputs;
    for (const auto& port : context.step->outputs) {
        const fs::path path = context.output(port.name);
        checkOutput(port, path);
        const FileTree tree = context.services->artifacts.keep(path);
        outputs[port.name] = {portTypeName(port.type), tree.digest(), tree.size(),
                              port.type == PortType::Value ? valueIn(path) : Json()};
    }
    return outputs;
}

} // namespace trainyard
