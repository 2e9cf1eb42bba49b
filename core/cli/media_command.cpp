#include "cli/grammar.h"
#include "cli/terminal.h"
#include "client/media_requests.h"

namespace trainyard {
namespace {

Exit listMediaSeries(const Invocation& call, const std::vector<api::MediaSeries>& all)
{
    return call.show(all, [&] {
        std::vector<Strings> rows{{"STEP", "NAME", "KIND", "AT"}};
        for (const auto& [step, name, kind, at] : all)
            rows.push_back({step, name, api::mediaKindName(kind),
                            at.size() == 1
                                ? toText(at[0])
                                : phrase("%1 to %2 (%3 steps)", at.front(), at.back(), at.size())});
        return rows.size() == 1 ? "The run has logged no media." : alignedRows(rows);
    });
}

Exit mediaCommand(const Invocation& call)
{
    const Arguments& arguments = call.arguments;
    const std::string run = call.client.call(api::getRun, {arguments.text("RUN")}).id;
    std::vector<api::MediaSeries> all = call.client.call(api::listMedia, {run});
    if (arguments.has("--name")) {
        Strings names(all.size());
        std::ranges::transform(all, names.begin(), &api::MediaSeries::name);
        const std::string name = arguments.text("--name");
        if (!contains(names, name))
            throw Error(ErrorCode::NotFound,
                        phrase("The run has no media '%1'.%2", name, suggestion(name, names)));
        std::erase_if(all, [&](const api::MediaSeries& series) { return series.name != name; });
    }
    if (!arguments.has("--output")) {
        if (arguments.has("--at"))
            throw badInput("--at chooses what is copied out, so it needs -o FOLDER.");
        return listMediaSeries(call, all);
    }
    const fs::path folder = arguments.text("--output");
    fs::create_directories(folder);
    Strings written;
    for (const auto& series : all) {
        const api::MediaItems found = call.client.call(
            api::readMedia, {run, series.step, series.name, series.kind, arguments.whole("--at")});
        // Two names may differ only in their slashes.
        const std::string stem =
            replaced(phrase("%1-%2", series.step, shortened(series.name, 120)), "/", "_");
        int number = 0;
        for (const auto& item : found.items) {
            const std::string bytes = fetchMedia(call.client, item);
            std::string file;
            while (file.empty() || contains(written, file))
                file = folder / phrase("%1-%2-%3.%4", stem, found.at.value_or(0), ++number,
                                       mediaExtension(series.kind, bytes));
            replaceFile(file, bytes);
            written.push_back(file);
        }
    }
    return call.show(written,
                     [&] { return written.empty() ? "There is nothing to copy." : join(written, "\n"); });
}

} // namespace

void addMediaCommand(const Grammar& root)
{
    commandOnRun(root.group("runs"), "media",
                 "List a run's images, audio, text, tables and histograms, or copy them out", mediaCommand)
        .takes("--name", "Only what was logged under this name")
        .takes("-o,--output", "Copy the items of one training step into this folder")
        .valueIs("FOLDER")
        .takes("--at", "That step, or the latest before it. Default: the last")
        .valueIs("INT");
}

} // namespace trainyard
