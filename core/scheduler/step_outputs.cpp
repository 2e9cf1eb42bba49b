#include "scheduler/step_outputs.h"

#include "base/paths.h"
#include "contract/training_steps.h"
#include "pipeline/own_code.h"
#include "protocol/table_files.h"
#include "protocol/worker_job.h"
#include "protocol/working_folder.h"
#include "python/requirements.h"
#include "qt/tr.h"
#include "scheduler/step_environment.h"
#include "store/upkeep/disk_room.h"

#include <set>

namespace trainyard {
namespace {

constexpr std::uint64_t kMaxValueBytes = std::uint64_t{64} * 1024;

std::string writtenInstead(const AttemptContext& context)
{
    constexpr std::size_t kMostNamed = 5;
    if (context.step->type->runner != Runner::Command)
        return {};
    const auto files = writtenFiles(context.scratchFolder());
    Strings names(files.begin(),
                  files.begin() + static_cast<std::ptrdiff_t>(std::min(files.size(), kMostNamed)));
    if (files.size() > kMostNamed)
        names.push_back(Tr::tr("%1 more", files.size() - kMostNamed));
    return files.empty() ? "" : Tr::tr(". In its working folder it wrote %1", join(names));
}

bool isEmptyFolder(const fs::path& path)
{
    return fs::is_directory(path) &&
           std::all_of(fs::recursive_directory_iterator(path), {}, [](const fs::directory_entry& entry) {
               return entry.is_directory() && !entry.is_symlink();
           });
}

// Links the files that the command wrote at the output's `path` into the output. What came with the code does
// not count, since it would pass for this run's result.
void takeFromWorkingFolder(const AttemptContext& context, const Port& port, const fs::path& path)
{
    auto files = writtenFiles(context.scratchFolder());
    std::erase_if(files, [&](const fs::path& file) { return !isWithin(file.native(), path.native()); });
    if (files.empty())
        throw badInput(Tr::tr("ended without writing its output '%1' to %2", port.name, path) +
                       writtenInstead(context));
    const fs::path output = context.output(port.name);
    for (const auto& file : files) {
        const fs::path source = fs::canonical(context.scratchFolder() / file);
        const fs::path destination = file != path ? output / file.lexically_relative(path)
                                     : isFolder(port.type) && !fs::is_directory(source)
                                         ? output / path.filename()
                                         : output;
        fs::create_directories(destination.parent_path());
        // A link may lead to a file of the user's, which the store must not make read-only.
        placeTree(source, destination,
                  fs::is_symlink(context.scratchFolder() / file) ? Sharing::Copy : Sharing::HardLink);
    }
}

void checkOutput(const AttemptContext& context, const Port& port)
{
    const fs::path path = context.output(port.name);
    // A list may have no entries, and the outputs of another system's job were not declared by the user.
    const bool mayBeEmpty = port.type == PortType::List || context.job->pipeline.translated ||
                            context.step->type->runner != Runner::Command;
    if (!fs::exists(path) || (!mayBeEmpty && isEmptyFolder(path)))
        throw badInput(
            Tr::tr("ended without writing its output '%1' to the path in ${{ outputs.%1 }}", port.name) +
            writtenInstead(context));
    const bool isFile = fs::is_regular_file(path);
    if (port.type == PortType::Table && !isTable(path)) {
        throw badInput(
            Tr::tr("its output '%1' is declared a table but is not a Parquet file. For CSV, declare a "
                   "file and add a table.read step",
                   port.name));
    }
    if (port.type == PortType::Value && !(isFile && fs::file_size(path) <= kMaxValueBytes))
        throw badInput(Tr::tr("its output '%1' is declared a value, so it must be a file of at most %2 bytes",
                              port.name, kMaxValueBytes));
    if (port.type == PortType::List && isFile)
        throw badInput(Tr::tr("its output '%1' is declared a list, so it must be a folder", port.name));
    if (port.type == PortType::Evaluation && !fs::exists(path / kEvaluationFile))
        throw badInput(
            Tr::tr("its output '%1' is declared an evaluation but holds no %2", port.name, kEvaluationFile));
}

// So that the model is scored with the packages that made it.
void addLockToModel(const AttemptContext& context, const Port& port)
{
    const fs::path folder = context.output(port.name);
    const std::string lock = publicLockIn(context.keyParts);
    if (!lock.empty() && (port.type == PortType::Model || port.name == "model") && fs::is_directory(folder) &&
        !fs::exists(folder / kLockFile))
        writeFile(folder / kLockFile, lock);
}

// A trainer's cross-validation stands for the model that it makes, whose digest it cannot know.
void nameModelInEvaluation(const AttemptContext& context, const Port& port, const Artifacts& earlier)
{
    if (port.type != PortType::Evaluation || !isBuiltInTrainer(context.step->uses))
        return;
    const fs::path file = context.output(port.name) / kEvaluationFile;
    Json report = parseJson(readFile(file), kEvaluationFile);
    report["model"] = earlier.at("model").digest;
    replaceFile(file, jsonText(report) + "\n");
}

// A number, true, false, a list or a map keeps its type. Anything else is text.
Json valueIn(const fs::path& path)
{
    const std::string text(trimmed(readFile(path)));
    return Json::accept(text) ? parseJson(text, "A value") : Json(text);
}

Artifact kept(const ArtifactStore& store, const fs::path& path, PortType type)
{
    const FileTree tree = store.keep(path);
    return {portTypeName(type), tree.digest(), tree.size(), type == PortType::Value ? valueIn(path) : Json()};
}

// Those with a number for a name come first, by that number.
Json entriesOf(const ArtifactStore& store, const fs::path& folder)
{
    std::set<std::pair<std::int64_t, fs::path>> entries;
    for (const auto& entry : fs::directory_iterator(folder))
        entries.emplace(parseInteger(entry.path().stem().native()).value_or(INT64_MAX), entry.path());
    Json items = Json::array();
    for (const auto& [number, entry] : entries) {
        Artifact item = kept(store, entry, fs::is_directory(entry) ? PortType::Folder : PortType::File);
        item.name = entry.filename();
        items.push_back(item);
    }
    return items;
}

} // namespace

Artifacts storeOutputs(const AttemptContext& context)
{
    // Many programs do not notice that a write failed.
    if (!context.step->outputs.empty() && isDiskFull(context.storage->workspace))
        throw badInput(Tr::tr("its outputs may be cut short"));
    std::vector<fs::path> taken;
    for (const auto& port : context.step->outputs) {
        if (const fs::path path = outputPathOf(*context.step, port.name); !path.empty())
            takeFromWorkingFolder(context, port, taken.emplace_back(path));
        checkOutput(context, port);
    }
    for (const auto& path : taken)
        removeTree(context.scratchFolder() / path);
    Artifacts outputs;
    for (const auto& port : context.step->outputs) {
        const fs::path path = context.output(port.name);
        addLockToModel(context, port);
        nameModelInEvaluation(context, port, outputs);
        outputs[port.name] = kept(context.storage->artifacts, path, port.type);
        if (port.type == PortType::List)
            outputs[port.name].value = entriesOf(context.storage->artifacts, path);
    }
    return outputs;
}

Artifacts collectOutputs(Storage& storage, const std::vector<Port>& ports,
                         const std::vector<Artifacts>& iterations)
{
    Artifacts outputs;
    for (const auto& port : ports) {
        const TemporaryPath draft(storage.workspace.scratch());
        Json items = Json::array();
        Strings spellings;
        if (port.type == PortType::List)
            fs::create_directory(draft.path());
        for (const auto& made : iterations) {
            const auto item = made.find(port.name);
            if (item == made.end())
                continue;
            if (port.type == PortType::List)
                fs::create_symlink(storage.artifacts.path(item->second.digest),
                                   draft.path() / toText(items.size()));
            items.push_back(port.type == PortType::List ? Json(item->second) : item->second.value);
            const bool numbers =
                port.type != PortType::List && (items.back().is_number() || items.back().is_structured());
            spellings.push_back(
                numbers ? std::string(trimmed(readFile(storage.artifacts.path(item->second.digest))))
                        : jsonText(items.back()));
        }
        if (port.type != PortType::List)
            writeFile(draft.path(), phrase("[%1]", join(spellings, ",")));
        outputs[port.name] = kept(storage.artifacts, draft.path(), port.type);
        outputs[port.name].value = std::move(items);
    }
    return outputs;
}

std::pair<std::string, Artifacts> choiceAmong(const Step& step, const Artifacts& inputs)
{
    Strings made = keysOf(inputs);
    std::erase_if(made, isCompanion);
    if (made.size() != 1)
        throw badInput(Tr::tr("it takes one input, but these were made: %1", join(made)));
    Artifacts outputs;
    for (const std::string mark : {"", "_"}) {
        if (const auto input = inputs.find(mark + made.front()); input != inputs.end())
            outputs[mark + step.outputs.at(0).name] = input->second;
    }
    return {made.front(), outputs};
}

} // namespace trainyard
