#include "cli/grammar.h"
#include "contract/differences.h"

namespace trainyard {
namespace {

Exit runDiffCommand(const Invocation& call)
{
    const api::RunDifference difference =
        call.client.call(api::getRunDifference,
                         {.run = call.arguments.text("RUN"), .baseline = call.arguments.text("BASELINE")});
    return call.show(difference, [&]() -> std::string {
        if (difference.changes.empty())
            return difference.files == 0 ? "These runs have no stored code to compare."
                                         : "These runs have the same code.";
        Strings lines{"- run " + difference.baseline, "+ run " + difference.run};
        for (const auto& [change, steps] : difference.changes) {
            lines.push_back(phrase("\n%1%2", change.name,
                                   change.before.is_null()  ? " (added)"
                                   : change.after.is_null() ? " (removed)"
                                                            : ""));
            for (const auto& line : change.lines.value_or(Strings()))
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
