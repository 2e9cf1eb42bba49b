#include "scheduler/step_environment.h"

#include "contract/training_steps.h"
#include "model_format/model_files.h"
#include "pipeline/cache_key.h"
#include "pipeline/own_code.h"
#include "python/environments.h"
#include "python/uv.h"
#include "workers/python/own_python.h"

namespace trainyard {
namespace {

// A client on another machine sends no variables.
Environment callerOf(const Job& job)
{
    return job.submission.environment.empty() ? currentEnvironment() : job.submission.environment;
}

// Returns nothing for a plan's file that the workspace has never been sent.
std::optional<PythonRequirements> writtenRequirements(const Storage& storage, const Job& job,
                                                      const Step& step)
{
    if (!step.requirementsFile)
        return step.requirements.get<PythonRequirements>();
    const std::string digest =
        job.submission.snapshot(SourceRole::Requirements, step.requirementsFile->path).digest();
    if (!storage.artifacts.holds(digest))
        return std::nullopt;
    return parseJson(readFile(storage.artifacts.path(digest)), "The requirements").get<PythonRequirements>();
}

std::optional<PythonRequirements> requirementsOf(const Storage& storage, const Job& job, const Step& step)
{
    auto wanted = writtenRequirements(storage, job, step);
    if (wanted && (isRecipe(step.uses) || step.uses == kPythonStep))
        std::ranges::move(ownRequirements(isRecipe(step.uses) ? "recipes" : "table_step").lines,
                          std::back_inserter(wanted->lines));
    return wanted;
}

bool takesPythonModel(const AttemptContext& context)
{
    const auto files = context.step->type->runner == Runner::ModelWorker && context.inputs.contains("model")
                           ? findModelFiles(context.input("model"))
                           : std::nullopt;
    return files && files->runsCode();
}

} // namespace

void lockRequirementsOf(const Storage& storage, const Job& job, const Step& step)
{
    const auto wanted = requirementsOf(storage, job, step);
    if (!wanted)
        throw badInput("its stored requirements are missing or damaged");
    lockRequirements(*wanted, callerOf(job));
}

void addLockToKey(const Storage& storage, const Job& job, const Step& step, Json& keyParts)
{
    if (!step.hasRequirements())
        return;
    const auto wanted = requirementsOf(storage, job, step);
    const std::string lock = wanted ? rememberedLock(*wanted, callerOf(job)) : "";
    keyParts[kLockPart] = lock;
    keyParts["package"] = lockedVersions(lock);
}

void writeLock(const AttemptContext& context)
{
    if (context.keyParts.contains(kLockPart))
        writeFile(context.folder() / kLockFile, plainText(context.keyParts.at(kLockPart)), 0600);
}

void addPythonVariables(const AttemptContext& context, Environment& variables)
{
    const Step& step = *context.step;
    // The caller may itself be a step.
    variables.erase(kLockVariable);
    variables.erase(kUvVariable);
    if (step.hasRequirements())
        variables[kLockVariable] = context.folder() / kLockFile;
    if (step.hasRequirements() || takesPythonModel(context) ||
        (step.type->runner == Runner::ComponentWorker &&
         (step.with.contains("install") || step.with.contains("sdk"))))
        variables[kUvVariable] = siblingProgram(kUvProgram);
}

std::string publicLockIn(const Json& keyParts)
{
    return keyParts.contains(kLockPart) ? withoutPasswords(plainText(keyParts.at(kLockPart))) : "";
}

} // namespace trainyard
