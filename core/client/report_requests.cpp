#include "client/report_requests.h"

#include "base/process.h"
#include "qt/tr.h"

namespace trainyard {

api::StoreLabelledTable tableUpload(const fs::path& file, const std::string& version)
{
    return {.name = file, .model = version, .body = {file}};
}

fs::path drawableFile(const fs::path& file)
{
    fs::path output = fs::absolute(file);
    if (fs::is_directory(output))
        throw badInput(Tr::tr("%1 is a folder. Name a file.", file));
    if (!fs::is_directory(output.parent_path()))
        throw badInput(Tr::tr("Cannot write %1: its folder does not exist.", file));
    return output;
}

void drawWithoutDisplay(const Workspace& workspace, const std::string& option, const Json& order)
{
    Command command{
        {siblingProgram("trainyard-workbench"), "--workspace", workspace.root(), option, jsonText(order)},
        currentEnvironment()};
    command.environment["QT_QPA_PLATFORM"] = "offscreen";
    for (const auto* name : {"QT_QPA_PLATFORMTHEME", "QT_SCALE_FACTOR", "QT_SCREEN_SCALE_FACTORS"})
        command.environment.erase(name);
    const CommandOutcome outcome = runToEnd(command, std::chrono::hours(1));
    if (outcome.exitCode == 0)
        return;
    // Qt's own warnings may come before the cause.
    const std::string cause = split(trimmed(outcome.output), '\n').back();
    throw Error(outcome.exitCode == 1 ? ErrorCode::BadInput : ErrorCode::Internal,
                outcome.exitCode == 1 ? cause : Tr::tr("The report could not be drawn. %1", cause));
}

void writeReport(const Workspace& workspace, const api::CompareVersions& comparison, const fs::path& file)
{
    drawWithoutDisplay(workspace, "--report", api::encode(ReportOrder{comparison, drawableFile(file)}));
}

} // namespace trainyard
