#include "base/units.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "client/project_requests.h"
#include "client/run_requests.h"
#include "client/step_files.h"

namespace trainyard {

Exit runProjectCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    if (!arguments.file.empty() || !arguments.params.empty() || !arguments.until.empty() ||
        !arguments.force.empty())
        throw badInput("Give either a pipeline file with its options, or a command after --.");
    const Submission submission =
        prepareCommand(call.client, fs::current_path(), arguments.command, arguments.compute);
    printLine(describeTravel(submission), stderr);
    return attendRun(call, startRun(call.client, submission), true);
}

Exit filesCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    const std::string run = call.client.call({.path = {"runs", arguments.run}}).at("id");
    const Json listing = listStepFiles(call.client, run, arguments.step);
    const Json& files = listing.at("files");
    if (!arguments.output.empty())
        copyStepFiles(call.client, run, arguments.step, files, arguments.output);
    return call.show(listing, [&] {
        if (files.empty())
            return phrase("%1 left no files besides its declared outputs.", arguments.step);
        if (!arguments.output.empty())
            return phrase(files.size() == 1 ? "Copied %1 file to %2." : "Copied %1 files to %2.",
                          files.size(), arguments.output);
        std::vector<Strings> rows{{"FILE", "SIZE"}};
        for (const auto& file : files)
            rows.push_back({file.at("path"), file.contains("link") ? "→ " + plainText(file.at("link"))
                                                                   : bytesText(file.at("size"))});
        return alignedRows(rows);
    });
}

} // namespace trainyard
