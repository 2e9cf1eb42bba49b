#include "features/comparison/training_tables.h"

#include "protocol/table_files.h"
#include "qt/background.h"

#include <set>

namespace trainyard {
namespace {

// Visits the step that made an artifact, and then the makers of the inputs that `visit` returns.
void walkMakers(Storage& storage, const std::string& digest,
                const std::function<Strings(const StepRecord&)>& visit)
{
    std::set<std::string> seen{digest};
    Strings queue{digest};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const auto maker = callOnMainThread([&] { return storage.runs.firstMakerOf(queue[next]); });
        for (const auto& input : maker ? visit(*maker) : Strings()) {
            if (seen.insert(input).second)
                queue.push_back(input);
        }
    }
}

// A command may also be given the test rows, or split a table itself, so only the names say what it learned
// from.
bool feedsTraining(const StepRecord& step, const std::string& port)
{
    const std::string source = split(plainText(member(step.links, port)), '.').back();
    return std::ranges::any_of(Strings{lowered(port), lowered(source)}, [](const std::string& name) {
        return name.starts_with("train") || name.starts_with("valid") || name == "val";
    });
}

} // namespace

Strings trainingTablesOf(Storage& storage, const std::string& model)
{
    Strings tables;
    bool complete = true;
    walkMakers(storage, model, [&](const StepRecord& step) {
        Strings earlierModels;
        for (const auto& [port, value] : member(step.keyParts, "inputs").items()) {
            const std::string digest = plainText(value);
            if (!isDigest(digest))
                continue;
            const fs::path path = storage.artifacts.path(digest);
            if (fs::is_directory(path) &&
                (port == "model" || plainText(member(step.links, port)).ends_with(".model"))) {
                earlierModels.push_back(digest);
            } else if (feedsTraining(step, port) && !contains(tables, digest)) {
                complete = complete && isTable(path);
                tables.push_back(digest);
            }
        }
        return earlierModels;
    });
    return complete ? tables : Strings();
}

void addTrainingTables(Storage& storage, WorkerJob& job)
{
    if (!job.inputs.contains("model"))
        return;
    for (std::size_t number = 0;
         const auto& digest : trainingTablesOf(storage, job.inputs.at("model").digest))
        job.inputs[phrase("training.%1", number++)] = {storage.artifacts.path(digest), digest,
                                                       "The training table"};
}

Strings splitColumnsOf(Storage& storage, const std::string& table)
{
    Strings columns;
    walkMakers(storage, table, [&](const StepRecord& step) {
        const Json& with = member(step.keyParts, "with");
        if (step.uses == "table.split" && columns.empty())
            columns = with.value("group", with.value("key", Strings()));
        Strings inputs;
        for (const auto& digest : member(step.keyParts, "inputs")) {
            if (columns.empty())
                inputs.push_back(plainText(digest));
        }
        return inputs;
    });
    return columns;
}

} // namespace trainyard
