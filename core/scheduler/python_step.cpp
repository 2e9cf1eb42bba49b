#include "scheduler/python_step.h"

#include "pipeline/own_code.h"
#include "protocol/working_folder.h"
#include "qt/tr.h"
#include "workers/python/own_python.h"

namespace trainyard {
namespace {

std::string pythonScriptOf(const AttemptContext& context)
{
    const auto files = context.job->submission.filesOf(*context.step);
    if (files.empty())
        return context.step->with.at(kInlineScript);
    const FileTree& file = files.at("file");
    if (file.folder)
        throw badInput(Tr::tr("its `file` is a folder. Name a Python file, and put the folder in `code`"));
    return readFile(context.storage->artifacts.path(file.digest()));
}

} // namespace

void placePythonScript(const AttemptContext& context)
{
    const TemporaryPath draft(context.folder());
    const fs::path script = draft.path() / pythonScriptName(*context.step);
    fs::create_directories(script.parent_path());
    writeFile(script, pythonScriptOf(context));
    writeFile(draft.path() / kPythonStepRunner, ownPythonFile("trainyard/table_step.py"));
    layOutFiles(draft.path(), context.scratchFolder(), Sharing::Copy);
}

} // namespace trainyard
