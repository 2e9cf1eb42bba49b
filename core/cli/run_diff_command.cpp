#include "cli/grammar.h"

namespace trainyard {
namespace {

Exit runDiffCommand(const Invocation& call)
{
    const Json difference = call.client.call({.path = {"runs", call.arguments.text("RUN"), "difference"},
                                              .query = {{"baseline", call.arguments.text("BASELINE")}}});
    return call.show(difference, [&]() -> std::string {
        if (difference.at("changes").empty())
            return difference.at("files") == 0 ? "These runs have no stored code to compare."
                                               : "These runs have the same code.";
        Strings lines{"- run " + plainText(difference.at("baseline")),
                      "+ run " + plainText(difference.at("run"))};
        for (const auto& change : difference.at("changes")) {
            lines.push_back(phrase("\n%1%2", plainText(change.at("name")),
                                   change.at("before").is_null()  ? " (added)"
                                   : change.at("after").is_null() ? " (removed)"
                                                                  : ""));
            for (const auto& line : member(change, "lines"))
                lines.push_back(line);
        }
        return join(lines, "\n");
    });
}

} // namespace

void addRunDiffCommand(const Grammar& root)
{
    root.group("runs")
        .command("diff", "Show how the code changed from one run to another", runDiffCommand)
        .takes("BASELINE", "The run before: its id, the start of one, or latest")
        .takes("RUN", "The run after");
}

} // namespace trainyard
