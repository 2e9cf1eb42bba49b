#include "base/units.h"
#include "cli/board_commands.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "client/project_requests.h"
#include "client/run_requests.h"
#include "client/step_files.h"

namespace trainyard {

Exit runProjectCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    if (!arguments.text("FILE").empty() || !arguments.all("--param").empty() ||
        !arguments.text("--until").empty() || !arguments.all("--force").empty())
        throw badInput("Give either a pipeline file with its options, or a command after --.");
    Submission submission =
        prepareCommand(call.client, fs::current_path(), arguments.command, computeOf(arguments));
    if (arguments.has("--project"))
        submission.projectName = projectArgument(arguments);
    printLine(describeTravel(submission), stderr);
    return attendRun(call, startRun(call.client, submission), true);
}

Exit filesCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    const api::StepRef step{call.client.call(api::getRun, {arguments.text("RUN")}).id,
                            arguments.text("STEP")};
    const api::StepFiles listing = call.client.call(api::listStepFiles, step);
    const auto& files = listing.files;
    if (!arguments.text("--output").empty())
        copyStepFiles(call.client, step, files, arguments.text("--output"));
    return call.show(listing, [&] {
        if (files.empty())
            return phrase("%1 left no files besides its declared outputs.", arguments.text("STEP"));
        if (!arguments.text("--output").empty())
            return phrase(files.size() == 1 ? "Copied %1 file to %2." : "Copied %1 files to %2.",
                          files.size(), arguments.text("--output"));
        std::vector<Strings> rows{{"FILE", "SIZE"}};
        for (const auto& file : files)
            rows.push_back(
                {file.path, file.link ? "→ " + *file.link : bytesText(static_cast<double>(file.size))});
        return alignedRows(rows);
    });
}

} // namespace trainyard
