#include "pipeline/option_values.h"

namespace trainyard {
namespace {

std::string portList(const std::vector<Port>& ports)
{
    Strings entries;
    for (const auto& port : ports)
        entries.push_back(
            phrase("`%1` (%2%3)", port.name, portTypeName(port.type), port.optional ? ", optional" : ""));
    return entries.empty() ? "none" : join(entries);
}

std::string optionTable(const std::vector<Option>& options)
{
    if (options.empty())
        return {};
    std::string table = "\n| Name | Takes | Default | Meaning |\n|---|---|---|---|\n";
    for (const auto& option : options) {
        const std::string fallback = option.required             ? "required"
                                     : option.fallback.is_null() ? ""
                                                                 : phrase("`%1`", plainText(option.fallback));
        table += phrase("| `%1` | %2 | %3 | %4 |\n", option.name, expectation(option), fallback, option.help);
    }
    return table;
}

} // namespace

std::string stepReference()
{
    std::string page =
        "# Steps\n\n`trainyard steps` writes this page from the step types' declarations. Each table "
        "lists what goes under `with`.\n";
    for (const auto& type : stepTypes()) {
        page += phrase("\n## %1\n\n%2%3\n\n", type.name, type.summary,
                       type.alwaysRuns ? " It is never cached." : "");
        page += phrase("- Inputs: %1\n",
                       type.namedInputs ? phrase("as many as you name (%1)", portTypeName(*type.namedInputs))
                                        : portList(type.inputs));
        page += phrase("- Outputs: %1\n", type.name == "command"
                                              ? "as many as you name; see [Your own code](own-code.md)"
                                          : type.namedOutputs ? "as many as you name"
                                                              : portList(type.outputs));
        page += optionTable(type.options);
    }
    return page + "\n## Every step\n\nBeside `uses`, and [`if` and `after`](control-flow.md):\n" +
           optionTable(policyOptions()) + "\nUnder `compute`:\n" + optionTable(computeOptions()) +
           "\nA command may have [`pools`](distributed.md#worker-pools) in place of `workers`.\n";
}

} // namespace trainyard
